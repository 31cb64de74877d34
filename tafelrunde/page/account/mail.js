// The address for reminders and for a forgotten password. Hidden where the server sends no mail.

import { notify } from "../ui/dialogs.js";
import { h, submitted } from "../ui/dom.js";
import { ONE_WORD, passwordField, textField } from "../ui/forms.js";
import { button, panel, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { CharEmail } from "../server/packages.js" */

const NO_ADDRESS =
  "Du hast keine Adresse hinterlegt. Mit einer erfährst du, wenn eine Fernpartie auf dich wartet " +
  "oder deine Zeit knapp wird, und kannst ein vergessenes Passwort ersetzen.";

/** @param {Context} context */
export function mail({ client, signal }) {
  const state = h("p", { "aria-live": "polite" });
  const onsubmit = submitted(
    async ({ word, password }, form) => (await change(word, password)) && form.reset(),
  );
  const address = h(
    "form",
    { class: "stack", onsubmit },
    textField("Mail-Adresse", "word", { type: "email", autocomplete: "email" }),
    passwordField("Passwort zur Bestätigung", "password", "current-password"),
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

  /**
   * @param {string} word
   * @param {string} [password] The server asks for it before it takes a new address.
   */
  async function change(word, password = "") {
    const { ok, text = "" } = await client.askWith(`email ${word}`, password);
    if (!ok) notify(text);
    return ok;
  }

  /** @param {CharEmail | null} email */
  function show(email) {
    remove.hidden = !email?.address && !email?.unconfirmed;
    element.hidden = !email?.available && remove.hidden;
    if (!email) return;
    state.textContent = describe(email);
    address.hidden = !email.available;
    code.hidden = !email.available || !email.unconfirmed;
  }

  client.store.watch(({ email }) => email, show, signal);
  return element;
}

/** @param {CharEmail} email */
function describe({ available, address, unconfirmed }) {
  if (!available) return "Dieser Server verschickt keine Mails.";
  const sentences = [
    address && `Deine Mails gehen an ${address}.`,
    unconfirmed && `${unconfirmed} ist noch nicht bestätigt.`,
  ];
  return sentences.filter(Boolean).join(" ") || NO_ADDRESS;
}
