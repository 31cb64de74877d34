// The switches that hold at every table.

import { setSounds, sounds, play } from "../sounds.js";
import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { notificationSwitch } from "../ui/notification-switch.js";
import { toggle } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function preferences(client, signal) {
  const automatic = h("div");
  const setAutomatic = (/** @type {boolean} */ on) =>
    attempt(client.ask(`automatik ${on ? "an" : "aus"}`));
  // Another of the player's connections may set it meanwhile.
  client.store.watch(
    ({ settings }) => settings?.automatic ?? false,
    (isOn) =>
      fill(automatic, toggle("Würfeln und ziehen, wenn ich keine Wahl habe", isOn, setAutomatic)),
    signal,
  );
  const sound = toggle("Töne", sounds(), (wanted) => {
    setSounds(wanted);
    play("turn");
  });
  return h("div", {}, automatic, sound, notificationSwitch());
}
