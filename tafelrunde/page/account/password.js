// Changing the password.

import { notify } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { commandForm, passwordField } from "../ui/forms.js";
import { note, panel } from "../ui/parts.js";
import { renewLogin } from "./renew-login.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export const password = ({ client }) =>
  panel(
    "Passwort",
    commandForm(
      "Passwort ändern",
      async ({ old, wanted }) => {
        const reply = await client.askWith("passwort", old, wanted, wanted);
        if (!reply.ok) return reply;
        await renewLogin(client, wanted);
        notify("Dein Passwort ist geändert.");
        return reply;
      },
      // A password manager needs the name to know which entry has changed.
      h("input", { autocomplete: "username", value: client.name, hidden: true }),
      passwordField("Bisheriges Passwort", "old", "current-password"),
      passwordField("Neues Passwort", "wanted", "new-password"),
      note("Hier bleibst du angemeldet; andere Geräte werden abgemeldet."),
    ),
  );
