// How a tournament stands: in a sentence, in the standings, and at its tables.

import { gameLink, replayLink } from "../links.js";
import { h } from "../ui/dom.js";
import { listing, moment } from "../ui/german.js";
import { crest, entry, linkButton, note, panel, table, tableRow } from "../ui/parts.js";

/** @import { GameTournament } from "../server/packages.js" */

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
const roundName = ({ rounds }, round) =>
  round > rounds ? "Das Finale" : `Runde ${round} von ${rounds}`;

/**
 * @param {GameTournament} tournament
 * @param {string} viewer
 */
export function standingsPanel({ phase, standings }, viewer) {
  if (phase === "signup") {
    const names = standings.map(({ name }, at) => h("li", {}, crest(name, at), name));
    const roll = h("ul", { class: "roll" }, ...names);
    return panel("Angemeldet", names.length ? roll : note("Noch niemand. Mach den Anfang!"));
  }
  const rows = standings.map(({ rank, name, points, games, wins, withdrawn }) => {
    const who = `${rank}. ${name}${withdrawn ? " (ausgestiegen)" : ""}`;
    const row = tableRow(who, points.toLocaleString("de"), games, wins);
    row.classList.toggle("own", name === viewer);
    return row;
  });
  const caption = phase === "over" ? "Am Ende" : "Nach den beendeten Partien";
  return panel("Stand", table(caption, ["Name", "Punkte", "Partien", "Siege"], rows));
}

/**
 * The viewer's own come first.
 * @param {GameTournament} tournament
 * @param {string} viewer
 */
export function tablesPanel(tournament, viewer) {
  const isOwn = (/** @type {{players: string[]}} */ { players }) => players.includes(viewer);
  const tables = tournament.tables.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  const entries = tables.map((each) => {
    const { id, players, round, over } = each;
    const about = `${roundName(tournament, round)} · ${over ? "beendet" : id ? "läuft" : "wartet"}`;
    if (!id) return entry(listing(players), about);
    const plays = isOwn(each) && !over;
    const verb = over ? "Nachspielen" : plays ? "Zum Tisch" : "Zuschauen";
    const link = linkButton(verb, over ? replayLink(id) : gameLink(id), plays ? "primary" : "");
    link.ariaLabel = `${verb}: Partie ${id}`;
    return entry(listing(players), about, link);
  });
  return entries.length > 0 && panel("Tische", h("ul", { class: "list" }, ...entries));
}
