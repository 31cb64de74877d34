// How a tournament stands: in a sentence, in the standings, and on the podium.

import { h } from "../ui/dom.js";
import { counted, listing, moment } from "../ui/german.js";
import { person } from "../ui/names.js";
import { crest, note, panel, table, tableRow } from "../ui/parts.js";

/** @import { GameTournament } from "../server/packages.js" */

const ON_THE_PODIUM = 3;

/** @param {GameTournament} tournament */
export function headline(tournament) {
  const { phase, aborted, starts, round, tables, winners, fern, round_ends } = tournament;
  if (phase === "signup") {
    return starts ? `Beginn: ${moment(starts)}` : "Die Anmeldung ist offen.";
  }
  if (aborted) return "Das Turnier wurde abgebrochen.";
  if (phase === "over") {
    return `Das Turnier ist zu Ende. Der Sieg geht an ${listing(winners) || "niemanden"}.`;
  }
  if (fern && round <= tournament.rounds) return "Alle Runden laufen zugleich.";
  const name = roundName(tournament, round);
  if (tables.every(({ over }) => over)) return `${name} ist vorbei. Gleich geht es weiter.`;
  return `${name} läuft${round_ends ? `, längstens bis ${moment(round_ends)}` : ""}.`;
}

/**
 * @param {GameTournament} tournament
 * @param {number} round
 */
export const roundName = ({ rounds }, round) =>
  round > rounds ? "Das Finale" : `Runde ${round} von ${rounds}`;

/**
 * @param {GameTournament} tournament
 * @param {string} viewer
 */
export function standingsPanel({ phase, standings, final }, viewer) {
  if (phase === "signup") {
    const names = standings.map(({ name }, at) => h("li", {}, crest(name, at), person(name)));
    const roll = h("ul", { class: "roll" }, ...names);
    return panel("Angemeldet", names.length ? roll : note("Noch niemand. Mach den Anfang!"));
  }
  const rows = standings.map(({ rank, name, points, score, wins, withdrawn, final }) => {
    const remark = withdrawn ? "ausgestiegen" : final && `im Finale ${final}.`;
    const who = [
      `${rank}.\u00a0`,
      person(name),
      remark ? h("small", { class: "muted" }, ` ${remark}`) : null,
    ];
    const row = tableRow(who, points, score, wins);
    row.classList.toggle("own", name === viewer);
    return row;
  });
  const caption = phase === "over" ? "Am Ende" : "Nach den beendeten Partien";
  return panel(
    "Stand",
    table(caption, ["Name", "Punkte", "Spielstand", "Siege"], rows),
    note(
      final && "Die Plätze im Finale gehen vor. ",
      "Bei gleichen Punkten entscheidet die Summe der Spielstände, dann die Zahl der Siege.",
    ),
  );
}

/** @param {GameTournament} tournament */
export function podium({ winners, standings }) {
  const steps = standings
    .slice(0, ON_THE_PODIUM)
    .map(({ rank, name, points }, at) =>
      h(
        "li",
        { "data-rank": rank },
        crest(name, at),
        h("strong", {}, person(name)),
        h("span", { class: "muted" }, counted(points, "Punkt", "Punkte")),
        h("b", { class: "step" }, `${rank}.`),
      ),
    );
  return winners.length > 0 && h("ol", { class: "podium", "aria-label": "Die Besten" }, steps);
}
