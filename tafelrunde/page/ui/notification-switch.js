// Lets the player ask for a notification at their turn.

import { canNotify, notifies, setNotifies } from "../attention.js";
import { h } from "./dom.js";
import { checkbox, note } from "./parts.js";

export function notificationSwitch() {
  if (!canNotify) return note("Benachrichtigen kann dich dieser Browser hier nicht.");
  const refusal = h("p", { class: "refusal", role: "alert" });
  const box = h("input", {
    type: "checkbox",
    role: "switch",
    checked: notifies(),
    onchange: change,
  });

  async function change() {
    const wanted = box.checked;
    await setNotifies(wanted);
    box.checked = notifies();
    refusal.textContent =
      wanted && !box.checked ? "Dein Browser erlaubt das dieser Seite nicht." : "";
  }

  return h("div", {}, checkbox("Benachrichtige mich, wenn ich dran bin", box), refusal);
}
