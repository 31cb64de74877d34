// The one switch for this device's notifications, with the reason if they are not to be had.

import { notifies, obstacle, ownDevice, turnOff, turnOn } from "../notifications.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function notificationSwitch(client, signal) {
  const about = h("p", { class: "muted", role: "status" });
  const box = h("input", { type: "checkbox", role: "switch", onchange: change });
  let failure = "";

  async function change() {
    failure = (await (box.checked ? turnOn(client) : turnOff(client))) ?? "";
    draw();
  }

  function reach() {
    if (ownDevice()) return "Sie kommen auch, wenn die Seite geschlossen ist.";
    const cause = client.me.guest ? "Für mehr brauchst du ein Konto." : failure;
    return `Sie kommen nur, solange die Seite offen ist. ${cause}`;
  }

  function draw() {
    box.checked = notifies();
    box.disabled = Boolean(obstacle());
    about.textContent = obstacle() || (box.checked ? reach() : "");
  }

  client.store.watch(({ devices }) => devices, draw, signal);
  return h("div", {}, checkbox("Benachrichtigungen auf diesem Gerät", box), about);
}
