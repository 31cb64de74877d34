// A new password by a code that comes by mail.

import { UNREACHABLE } from "../server/http.js";
import { Socket } from "../server/socket.js";
import { notify } from "../ui/dialogs.js";
import { formDialog, ONE_WORD, passwordField, textField } from "../ui/forms.js";
import { note } from "../ui/parts.js";

/**
 * Types lines at the first prompt of a connection of its own, until one is refused.
 * @param {...string} lines
 * @returns {Promise<{ok: boolean, text?: string}>}
 */
function beforeLogin(...lines) {
  return new Promise((settle) => {
    let begun = false;
    /** @param {{ok: boolean, text?: string}} reply */
    function finish(reply) {
      socket.close();
      settle(reply);
    }
    const socket = new Socket({
      text() {},
      closed: () => finish({ ok: false, text: UNREACHABLE }),
      data(name, data) {
        if (name !== (begun ? "Command.Done" : "Prompt")) return;
        const line = begun && !data.ok ? undefined : lines.shift();
        begun = true;
        if (line === undefined) finish(data);
        else socket.send(line);
      },
    });
    socket.open();
  });
}

/** @param {import("../server/http.js").Me} me */
export function forgottenPassword({ contact }) {
  formDialog(
    "Passwort vergessen",
    "Code schicken",
    async ({ name }) => {
      const reply = await beforeLogin(`passwort vergessen ${name}`);
      if (reply.ok) askForCode(name);
      return reply;
    },
    note(
      "Hast du unter „Konto“ eine Mail-Adresse bestätigt, bekommst du dorthin einen Code. " +
        "Sonst gibt dir die Spielleitung ein neues Passwort.",
      contact && ` So erreichst du sie: ${contact}`,
    ),
    textField("Name deines Kontos", "name", { ...ONE_WORD, autocomplete: "username" }),
  );
}

/** @param {string} name */
function askForCode(name) {
  formDialog(
    "Neues Passwort",
    "Passwort ändern",
    async ({ code, password }) => {
      const reply = await beforeLogin(`passwort vergessen ${name} ${code}`, password, password);
      if (reply.ok) notify("Dein Passwort ist geändert. Melde dich damit an.");
      return reply;
    },
    note("Hat dein Konto eine bestätigte Adresse, ist jetzt ein Code unterwegs."),
    textField("Code aus der Mail", "code", { ...ONE_WORD, autocomplete: "one-time-code" }),
    passwordField("Neues Passwort", "password", "new-password"),
  );
}
