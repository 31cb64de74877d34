// Making an account of a guest, who keeps their name, seat and games.

import { post } from "../server/http.js";
import { commandForm, PASSWORD, textField } from "../ui/forms.js";
import { note, panel } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function newAccount({ client }) {
  /** @param {Record<string, string>} fields */
  async function create({ password }) {
    let reply = await client.ask("konto anlegen");
    while (reply.ok && client.prompt) reply = await client.answer(password);
    if (client.prompt) await client.answer("");
    if (reply.ok) {
      // The cookie is still the guest's, which opens no account.
      await post("login", { name: client.name, password }).finally(() => location.reload());
    }
    return reply;
  }

  const form = commandForm(
    "Konto anlegen",
    create,
    note("Mit einem Konto behältst du deinen Namen und deine Partien, und stehst auf den Listen."),
    textField("Passwort", "password", { ...PASSWORD, autocomplete: "new-password" }),
  );
  const element = panel("Ein eigenes Konto", form);
  element.hidden = !client.me.new_accounts;
  return element;
}
