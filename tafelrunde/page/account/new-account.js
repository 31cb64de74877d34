// Making an account of a guest, who keeps their name, seat and games.

import { openDialog } from "../ui/dialogs.js";
import { commandForm, passwordField } from "../ui/forms.js";
import { note, panel } from "../ui/parts.js";
import { renewLogin } from "./renew-login.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */

/** @param {Client} client */
const form = (client) =>
  commandForm(
    "Konto anlegen",
    async ({ password }) => {
      const reply = await client.askWith("konto anlegen", password, password);
      if (reply.ok) await renewLogin(client, password);
      return reply;
    },
    note(
      `Mit einem Konto behältst du den Namen ${client.name} und deine Partien, und stehst auf den Listen.`,
    ),
    passwordField("Passwort", "password", "new-password"),
  );

/** @param {Client} client */
export const openAccountForm = (client) => openDialog("Ein eigenes Konto", form(client));

/** @param {Context} context */
export function newAccount({ client }) {
  const element = panel("Ein eigenes Konto", form(client));
  element.hidden = !client.me.new_accounts;
  return element;
}
