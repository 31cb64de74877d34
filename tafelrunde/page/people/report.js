// Telling the operators about someone.

import { notify } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { formDialog } from "../ui/forms.js";
import { field, note } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */

const LONGEST_REASON = 300;

/**
 * @param {Client} client
 * @param {string} name
 */
export function openReport(client, name, reason = "") {
  const text = h(
    "textarea",
    { name: "reason", required: true, rows: 3, maxlength: LONGEST_REASON },
    reason,
  );
  formDialog(
    `${name} melden`,
    "Melden",
    async ({ reason }) => {
      const reply = await client.ask(`melde ${name} ${reason}`);
      notify(reply.lines.join(" "));
      return reply;
    },
    note(
      `Nur Spielleitung und Aufsicht lesen das, dazu die letzten Zeilen, die du von ${name} bekommen hast.`,
    ),
    field("Was ist passiert?", text),
  );
}
