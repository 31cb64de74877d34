// Making an account of a guest, who keeps their name, seat and games.

import { openDialog } from "../ui/dialogs.js";
import { ONE_WORD, commandForm, passwordField, textField } from "../ui/forms.js";
import { note, panel } from "../ui/parts.js";
import { renewLogin } from "./renew-login.js";
import { accountTerms } from "../ui/small-print.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */

/** @param {Client} client */
const form = (client, code = "") =>
  commandForm(
    "Konto anlegen",
    async ({ password, code }) => {
      const admitted = code && (await client.ask(`einlass ${code}`));
      if (admitted && !admitted.ok) return admitted;
      const reply = await client.askWith("konto anlegen", password, password);
      if (reply.ok) await renewLogin(client, password);
      return reply;
    },
    note(
      `Mit einem Konto behältst du den Namen ${client.name} und deine Partien, und stehst auf den Listen.`,
    ),
    passwordField("Passwort", "password", "new-password"),
    !client.me.new_accounts &&
      textField("Code deiner Einladung", "code", { ...ONE_WORD, value: code }),
    accountTerms(client.me),
  );

/** @param {Client} client */
export const openAccountForm = (client) => openDialog("Ein eigenes Konto", form(client));

/** @param {Context} context */
export const newAccount = ({ client }, code = "") => panel("Ein eigenes Konto", form(client, code));
