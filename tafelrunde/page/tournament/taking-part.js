// Joining and leaving a tournament, and what its organiser can do.

import { tournamentLink } from "../links.js";
import { attempt, confirmFirst } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { botPicker } from "../ui/forms.js";
import { button, note, panel, row } from "../ui/parts.js";
import { shareField } from "../ui/share.js";

/** @import { Client } from "../server/client.js" */
/** @import { GameTournament } from "../server/packages.js" */

/**
 * @param {Client} client
 * @param {number} id
 */
export function takingPart(client, id) {
  const addBot = botPicker(run);
  const controls = h("div", { class: "stack" });
  const element = panel(
    "Teilnehmen",
    controls,
    shareField(client, "Link zu diesem Turnier", tournamentLink(id)),
  );

  /** @param {string} words */
  function run(words) {
    attempt(client.send(`turnier ${id} ${words}`));
  }

  /** @param {GameTournament} tournament */
  function forPlayer({ phase, fern, organiser, standings }) {
    if (!standings.some(({ name, withdrawn }) => name === client.name && !withdrawn)) {
      return [button("Mitspielen", () => run("mit"), "primary")];
    }
    const leave = () => run("raus");
    const confirmed = () => confirmFirst("Aussteigen", "Deine Punkte bleiben stehen.", leave);
    const next = fern
      ? "Deine Partien findest du in der Halle."
      : "Sobald eine Runde beginnt, kommst du von selbst an deinen Tisch.";
    const isRival = organiser !== client.name && standings.some(({ name }) => name === organiser);
    const vote = () =>
      confirmFirst("Für den Abbruch stimmen", "Wollen es alle, endet es ohne Sieger.", () =>
        run("abbrechen"),
      );
    return [
      note(`Du bist dabei. ${next}`),
      row(
        button("Aussteigen", phase === "signup" ? leave : confirmed),
        phase === "running" && isRival && button("Für den Abbruch stimmen", vote, "quiet"),
      ),
    ];
  }

  /** @param {GameTournament} tournament */
  function forOrganiser({ phase, fern, standings, tables }) {
    const competes = phase === "running" && standings.some(({ name }) => name === client.name);
    const consequence = competes
      ? "Weil du mitspielst, müssen alle zustimmen. Sonst steigst nur du aus."
      : "Es endet ohne Sieger.";
    const abort = button(
      "Turnier abbrechen",
      () => confirmFirst("Turnier abbrechen", consequence, () => run("abbrechen")),
      "quiet",
    );
    if (phase === "running") {
      const inBreak = tables.every(({ over }) => over);
      return [
        inBreak && button("Nächste Runde starten", () => run("start"), "primary"),
        row(!inBreak && !fern && button("Runde abpfeifen", () => run("abpfiff"), "quiet"), abort),
      ];
    }
    const start = button("Turnier starten", () => run("start"), "primary");
    start.disabled = standings.length < 2;
    const hasBots = standings.some(({ bot }) => bot);
    return [
      addBot,
      start,
      row(hasBots && button("Bot wegschicken", () => run("bot weg"), "quiet"), abort),
    ];
  }

  return {
    element,
    /** @param {GameTournament} tournament */
    update(tournament) {
      element.hidden = tournament.phase === "over";
      const organises = tournament.organiser === client.name;
      fill(
        controls,
        tournament.paused && note("Das Turnier macht Pause, bis die meisten bereit sind."),
        tournament.paused && button("Ich bin bereit", () => run("start"), "primary"),
        ...forPlayer(tournament),
        ...(organises && !tournament.paused ? forOrganiser(tournament) : []),
      );
    },
  };
}
