// The date at which a tournament starts by itself.

import { attempt } from "../ui/dialogs.js";
import { formDialog, textField } from "../ui/forms.js";
import { button, note, row } from "../ui/parts.js";

/**
 * The organiser's buttons for it.
 * @param {import("../server/client.js").Client} client
 * @param {import("../server/packages.js").GameTournament} tournament
 */
export function dateControls(client, { id, starts }) {
  const choose = () =>
    formDialog(
      "Termin",
      "Festlegen",
      // With its time zone, since the device's may not be the server's.
      ({ when }) => client.ask(`turnier ${id} termin ${new Date(when).toISOString()}`),
      note("Dann beginnt das Turnier von selbst. Wer angemeldet ist, wird vorher erinnert."),
      textField("Tag und Uhrzeit", "when", { type: "datetime-local", max: "9999-12-31T23:59" }),
    );
  return row(
    button(starts ? "Termin ändern" : "Termin festlegen", choose),
    starts !== null &&
      button("Ohne Termin", () => attempt(client.ask(`turnier ${id} termin aus`)), "quiet"),
  );
}
