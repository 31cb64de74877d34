// Joining and leaving a tournament, and what its organiser can do. The server says what is allowed.

import { tournamentLink } from "../links.js";
import { attempt, confirmed, notify } from "../ui/dialogs.js";
import { fill, h, submitted } from "../ui/dom.js";
import { textField, UNCORRECTED } from "../ui/forms.js";
import { button, field, note, panel, row, select } from "../ui/parts.js";
import { botPicker } from "../ui/set-up.js";
import { shareField } from "../ui/share.js";

/** @import { Client } from "../server/client.js" */
/** @import { GameTournament, GameTournamentActions } from "../server/packages.js" */

/**
 * @param {Client} client
 * @param {number} id
 */
export function takingPart(client, id) {
  const run = (/** @type {string} */ words) => attempt(client.send(`turnier ${id} ${words}`));
  const addBot = botPicker(run);
  const invite = submitted(async ({ names }, form) => {
    const { ok, lines, text = "" } = await client.ask(`turnier ${id} einladen ${names}`);
    notify(ok ? lines.join(" ") : text);
    if (ok) form.reset();
  });
  // Made once, so that a change of the tournament does not take away what is being typed.
  const byName = h(
    "form",
    { class: "inline", onsubmit: invite },
    textField("Mit Namen einladen", "names", UNCORRECTED),
    h("button", {}, "Einladen"),
  );
  const controls = h("div", { class: "stack" });
  const element = panel(
    "Teilnehmen",
    controls,
    byName,
    shareField(client, "Link zu diesem Turnier", tournamentLink(id)),
  );

  /**
   * @param {string} deed
   * @param {string} consequence
   * @param {string} words
   */
  const grave = (deed, consequence, words) =>
    button(deed, async () => (await confirmed(deed, consequence)) && run(words), "quiet");

  /**
   * @param {GameTournament} tournament
   * @param {Set<string>} may
   */
  function forPlayer({ phase, fern }, may) {
    if (!may.has("raus"))
      return may.has("mit") && button("Mitspielen", () => run("mit"), "primary");
    const next = fern
      ? "Deine Partien findest du in der Halle."
      : "Sobald eine Runde beginnt, kommst du von selbst an deinen Tisch.";
    const leave =
      phase === "signup"
        ? button("Aussteigen", () => run("raus"), "quiet")
        : grave("Aussteigen", "Deine Punkte bleiben stehen.", "raus");
    return [note(`Du bist dabei. ${next}`), row(leave)];
  }

  /** @param {GameTournament} tournament */
  function abort({ phase, organiser, standings }) {
    if (organiser !== client.name)
      return grave("Für den Abbruch stimmen", "Wollen es alle, endet es ohne Sieger.", "abbrechen");
    const competes = phase === "running" && standings.some(({ name }) => name === client.name);
    const consequence = competes
      ? "Weil du mitspielst, müssen alle zustimmen. Sonst steigst nur du aus."
      : "Es endet ohne Sieger.";
    return grave("Turnier abbrechen", consequence, "abbrechen");
  }

  /** @param {string[]} names */
  function removal(names) {
    const chosen = select(
      "leaver",
      names.map((name) => [name, name]),
    );
    const remove = async () =>
      (await confirmed(`${chosen.value} abmelden`, "Zurück geht es nur mit deiner Einladung.")) &&
      run(`raus ${chosen.value}`);
    return h("div", { class: "inline" }, field("Teilnehmer", chosen), button("Entfernen", remove));
  }

  return {
    element,
    /**
     * @param {GameTournament} tournament
     * @param {GameTournamentActions | null} actions
     */
    update(tournament, actions) {
      const { phase, paused, organiser } = tournament;
      const may = new Set(actions?.allowed);
      const removable = actions?.removable.filter((name) => name !== client.name) ?? [];
      const start = paused
        ? "Ich bin bereit"
        : phase === "signup"
          ? "Turnier starten"
          : "Nächste Runde starten";
      element.hidden = phase === "over";
      byName.hidden = !may.has("einladen");
      fill(
        controls,
        paused && note("Das Turnier macht Pause, bis die meisten bereit sind."),
        actions?.cannot_join && note(actions.cannot_join),
        forPlayer(tournament, may),
        may.has("start") && button(start, () => run("start"), "primary"),
        phase === "signup" &&
          organiser === client.name &&
          !may.has("start") &&
          note("Starten kannst du ab zwei Spielern, darunter ein Mensch."),
        may.has("bot") && addBot,
        removable.length > 0 && removal(removable),
        (may.has("abpfiff") || may.has("abbrechen")) &&
          row(
            may.has("abpfiff") &&
              grave("Runde abpfeifen", "In fünf Minuten entscheidet die Stellung.", "abpfiff"),
            may.has("abbrechen") && abort(tournament),
          ),
      );
    },
  };
}
