// The address for reminders and for a forgotten password. Hidden where the server sends no mail.

import { notify } from "../ui/dialogs.js";
import { h, submitted } from "../ui/dom.js";
import { ONE_WORD, textField } from "../ui/forms.js";
import { withoutCommands } from "../ui/german.js";
import { button, panel, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function mail({ client }) {
  const state = h("p", { "aria-live": "polite" });
  const onsubmit = submitted(async ({ word }, form) => (await change(word)) && form.reset());
  const address = h(
    "form",
    { class: "inline", onsubmit },
    textField("Mail-Adresse", "word", { type: "email", autocomplete: "email" }),
    h("button", {}, "Code schicken"),
  );
  const code = h(
    "form",
    { class: "inline", onsubmit },
    textField("Code aus der Mail", "word", { ...ONE_WORD, autocomplete: "one-time-code" }),
    h("button", { class: "primary" }, "Bestätigen"),
  );
  const remove = row(button("Adresse löschen", () => change("aus"), "quiet"));
  const element = panel("Mail", state, code, address, remove);
  element.hidden = true;

  /** @param {string} word */
  async function change(word) {
    const { ok, text = "" } = await client.ask(`email ${word}`);
    if (ok) load();
    else notify(withoutCommands(text));
    return ok;
  }

  /** The answer names the commands that make sense now, and each gets its control. */
  async function load() {
    const { ok, lines, text } = await client.ask("email");
    const answer = text ?? lines.join(" ");
    state.textContent = withoutCommands(answer);
    address.hidden = !ok;
    code.hidden = !answer.includes("'email <code>'");
    remove.hidden = code.hidden && !answer.includes("'email aus'");
    element.hidden = !ok && remove.hidden;
  }

  load();
  return element;
}
