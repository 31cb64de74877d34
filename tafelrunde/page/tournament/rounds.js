// The tables of a tournament's rounds, with their results.

import { gameLink, replayLink } from "../links.js";
import { h } from "../ui/dom.js";
import { people, person } from "../ui/names.js";
import { entry, linkButton, panel } from "../ui/parts.js";
import { roundName } from "./progress.js";

/** @import { GameTournament, TournamentTable } from "../server/packages.js" */

/**
 * A panel for each round, the latest first. In each, the viewer's own table comes first.
 * @param {GameTournament} tournament
 * @param {TournamentTable[]} earlier The tables of all rounds, as they were last fetched.
 * @param {string} viewer
 */
export function roundPanels(tournament, earlier, viewer) {
  const present = new Set(tournament.tables.map(({ round }) => round));
  const tables = [...tournament.tables, ...earlier.filter(({ round }) => !present.has(round))];
  const isOwn = (/** @type {TournamentTable} */ { players }) => Number(players.includes(viewer));
  const rounds = [...new Set(tables.map(({ round }) => round))].sort((one, other) => other - one);
  return rounds.map((number) => {
    const ofRound = tables
      .filter(({ round }) => round === number)
      .sort((a, b) => isOwn(b) - isOwn(a));
    const entries = ofRound.map((table) => tableEntry(table, isOwn(table) > 0));
    return panel(roundName(tournament, number), h("ul", { class: "list" }, entries));
  });
}

/**
 * @param {TournamentTable} table
 * @param {boolean} isOwn
 */
function tableEntry({ id, players, over, places, points }, isOwn) {
  if (!id) return entry(people(players), "Wartet");
  const plays = isOwn && !over;
  const verb = over ? "Nachspielen" : plays ? "Zum Tisch" : "Zuschauen";
  const link = linkButton(verb, over ? replayLink(id) : gameLink(id), plays ? "primary" : "");
  link.ariaLabel = `${verb}: Partie ${id}`;
  if (!places || !points) return entry(people(players), over ? "Annulliert" : "Läuft", link);
  const results = players.map((name, at) => ({ name, place: places[at], earned: points[at] }));
  const lines = results
    .sort((one, other) => one.place - other.place)
    .map(({ name, place, earned }) =>
      h(
        "span",
        {},
        `${place}. `,
        person(name),
        h("span", { class: "muted" }, ` +${earned.toLocaleString("de")}`),
      ),
    );
  return h("li", {}, h("div", { class: "results" }, lines), link);
}
