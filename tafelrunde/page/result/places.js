// The places of a finished game, with what each has earned.

import { h } from "../ui/dom.js";
import { counted, listing } from "../ui/german.js";
import { person } from "../ui/names.js";
import { crest } from "../ui/parts.js";

/** @import { GameCredit, PlayerCredit } from "../server/packages.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  abandoned: "Am Ende saß kein Mensch mehr am Tisch.",
  timeout: "Die Zeit der Runde war um, und die Stellung hat entschieden.",
  aborted: "Die Spielleitung hat die Partie abgebrochen.",
  failed: "Ein Fehler im Server hat die Partie gestoppt.",
};

/** @type {Record<string, string>} Why the reader's rating has stayed as it was. */
const REASONS = {
  guest: "Als Gast bekommst du keine Wertung und stehst auf keiner Liste.",
  no_result: "Ohne Ergebnis zählt die Partie nicht.",
  unrated: "Diese Partie war ungewertet.",
  not_played: "Die Partie zählt für dich nicht, denn du hast sie nicht von Anfang an gespielt.",
  daily_limit:
    "Gegen diese Gegner hast du heute schon genug gewertete Partien; die Punkte stehen auf der Solo-Liste.",
  voided: "Die Spielleitung hat die Partie annulliert.",
  not_kept: "Was diese Partie eingebracht hat, ist nicht mehr verzeichnet.",
};
/** @type {Record<string, string>} */
const LISTS = {
  solo: "Deine Wertung bleibt, denn dafür braucht es ein zweites Konto am Tisch, das kein Programm ist. Die Punkte stehen auf der Solo-Liste.",
  scripts: "Programme haben keine Wertung. Die Punkte stehen auf ihrer eigenen Liste.",
};
const ALL_LEFT = "Deine Wertung bleibt, denn alle Konten sind ausgestiegen.";

/**
 * @param {GameCredit} credit
 * @param {PlayerCredit | undefined} own
 */
export function verdict({ players }, own) {
  const others = players.filter((player) => player.won && player !== own).map(({ name }) => name);
  if (own?.won)
    return others.length ? `Du gewinnst zusammen mit ${listing(others)}!` : "Du gewinnst!";
  if (others.length) return `${listing(others)} ${others.length === 1 ? "gewinnt" : "gewinnen"}.`;
  return own?.left ? "Du bist ausgestiegen." : "Das Spiel ist aus.";
}

/**
 * How the game has ended, and why it has not changed the reader's rating.
 * @param {GameCredit} credit
 * @param {PlayerCredit | undefined} own
 */
export function remarks({ ending }, own) {
  const unrated =
    own?.rating === null && (REASONS[own.reason ?? ""] ?? LISTS[own.list ?? ""] ?? ALL_LEFT);
  return [ENDINGS[ending], unrated].filter(Boolean).join(" ");
}

/**
 * @param {GameCredit} credit
 * @param {PlayerCredit | undefined} own
 */
export function places({ players }, own) {
  const ranked = players.toSorted((one, other) => (one.place ?? 0) - (other.place ?? 0));
  const rows = ranked.map((player) => {
    const { seat, name, place, won, left, score, points, rating, rating_change: change } = player;
    const facts = left
      ? ["ausgestiegen"]
      : [
          score !== points && `Spielstand ${score}`,
          points !== null && counted(points, "Punkt", "Punkte"),
        ];
    return h(
      "li",
      { class: [won && "won", player === own && "own"].filter(Boolean).join(" ") },
      h("b", { class: "place" }, place === null ? "–" : `${place}.`),
      crest(name, seat),
      h(
        "div",
        {},
        h("strong", {}, person(name)),
        h("span", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
      change !== null &&
        h(
          "div",
          { class: change < 0 ? "change down" : "change up" },
          h("strong", {}, change < 0 ? `−${-change}` : `+${change}`),
          h("span", { class: "muted" }, `Wertung ${rating}`),
        ),
    );
  });
  return h("ol", { class: "places", "aria-label": "Plätze" }, rows);
}
