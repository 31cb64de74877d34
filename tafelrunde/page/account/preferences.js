// The switches that hold at every table.

import { setSounds, sounds, play } from "../sounds.js";
import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { toggle } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function preferences(client, signal) {
  /**
   * A switch that another of the player's connections may set meanwhile.
   * @param {"automatic" | "trainer"} setting
   * @param {string} command
   * @param {string} label
   */
  function shared(setting, command, label) {
    const element = h("div");
    const set = (/** @type {boolean} */ on) =>
      attempt(client.ask(`${command} ${on ? "an" : "aus"}`));
    client.store.watch(
      ({ settings }) => settings?.[setting] ?? false,
      (isOn) => fill(element, toggle(label, isOn, set)),
      signal,
    );
    return element;
  }
  const automatic = shared(
    "automatic",
    "automatik",
    "Würfeln und ziehen, wenn ich keine Wahl habe",
  );
  const trainer = shared(
    "trainer",
    "trainer",
    "Trainer: nach einem Fehler den besseren Zug nennen, wo es Tipps gibt",
  );
  const sound = toggle("Töne", sounds(), (wanted) => {
    setSounds(wanted);
    play("turn");
  });
  return h("div", {}, automatic, trainer, sound);
}
