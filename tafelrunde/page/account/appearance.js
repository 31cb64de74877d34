// What others read of the player: a line, their last visit, and the mark of a script.

import { attempt, notify } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { commandForm, formDialog, passwordField, textField } from "../ui/forms.js";
import { button, note, panel, row, toggle } from "../ui/parts.js";

const LONGEST_MOTTO = 120;

/** @param {import("../router.js").Context} context */
export function appearance({ client, signal }) {
  const [line, switches] = [h("div"), h("div", { class: "stack" })];

  /** @param {Record<string, string>} fields */
  async function save({ motto }) {
    const reply = await client.ask(`profil text ${motto}`);
    notify(reply.lines.join(" "));
    return reply;
  }

  const markAsScript = () =>
    formDialog(
      "Als Programm ausweisen",
      "Für immer ausweisen",
      ({ password }) => client.askWith("konto programm", password),
      note("Nur für ein Konto, mit dem ein Programm spielt. Es bekommt dann keine Wertung mehr."),
      passwordField("Dein Passwort", "password", "current-password"),
    );

  client.store.watch(
    ({ settings }) => settings?.motto ?? "",
    (value) => {
      const attributes = { value, required: false, maxlength: LONGEST_MOTTO };
      fill(
        line,
        commandForm(
          "Zeile speichern",
          save,
          textField("Eine Zeile über dich", "motto", attributes),
        ),
      );
    },
    signal,
  );
  client.store.watch(
    ({ settings }) => [settings?.shows_visits ?? true, settings?.script ?? false],
    ([showsVisits, isScript]) =>
      fill(
        switches,
        toggle("Meinen letzten Besuch zeigen, und mich in der Chronik", showsVisits, (on) =>
          attempt(client.ask(`profil besuche ${on ? "an" : "aus"}`)),
        ),
        isScript
          ? note("Dieses Konto ist als Programm ausgewiesen.")
          : row(button("Hier spielt ein Programm", markAsScript, "quiet")),
      ),
    signal,
  );
  return panel("Was andere sehen", line, switches);
}
