// A tournament's terms: as controls for its organiser before the start, and as a list otherwise.

import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { clockNames, duration, STAND_IN, TEMPOS, timeForMove } from "../ui/german.js";
import { numbers, panel, terms, toggle } from "../ui/parts.js";
import { MOST_DAYS, setting } from "../ui/set-up.js";
import { dateControls } from "./date.js";

/** @import { Client } from "../server/client.js" */
/** @import { GameTournament } from "../server/packages.js" */

const TITLE = "So wird gespielt";
const OVER_DAYS = "fern";
const LIMITS = [15, 20, 30, 45, 60, 90, 120];
const BREAKS = [0, 20, 60, 120, 300, 600];

const limit = (/** @type {number | null} */ minutes) =>
  minutes ? duration(60 * minutes) : "Ohne Grenze";
const pause = (/** @type {number} */ seconds) => (seconds ? duration(seconds) : "Keine");

/**
 * @param {Client} client
 * @param {GameTournament} tournament
 * @param {boolean} mayChange
 */
export function optionsPanel(client, tournament, mayChange) {
  const { id, fern, clock, days, table_size, tempo, stand_in, minutes, break_seconds, standings } =
    tournament;
  if (!mayChange) {
    return panel(
      TITLE,
      terms([
        ["Zeit je Zug", timeForMove(client.me, tournament)],
        ["Tische", `Für ${table_size} Spieler`],
        !fern && ["Zeit je Runde", limit(minutes)],
        !fern && ["Pause dazwischen", pause(break_seconds)],
        ["Wer wegbleibt", STAND_IN[stand_in ? "an" : "aus"]],
        !tournament.series && ["Zugang", tournament.private ? "Nur mit Einladung" : "Für alle"],
      ]),
    );
  }
  /** @type {(label: string, word: string, values: string[][], chosen: string | number) => HTMLElement} */
  const option = (label, word, values, chosen) =>
    setting(label, values, chosen, (value) => client.send(`turnier ${id} ${word} ${value}`));
  /** @type {(label: string, word: string, isOn: boolean) => HTMLElement} */
  const flag = (label, word, isOn) =>
    toggle(label, isOn, (on) => attempt(client.send(`turnier ${id} ${word} ${on ? "an" : "aus"}`)));
  const { min_players, max_players } = client.game(tournament.game);
  // Whoever has joined has agreed to live play, or to so many days.
  const isOpen = standings.every(({ bot }) => bot);
  const clocks = Object.entries(clockNames(client.me)).filter(
    ([kind]) => isOpen || !(fern || kind === OVER_DAYS),
  );
  return panel(
    TITLE,
    dateControls(client, tournament),
    h(
      "div",
      { class: "pair" },
      clocks.length
        ? option("Zeit je Zug", "uhr", clocks, clock)
        : terms([["Zeit je Zug", timeForMove(client.me, tournament)]]),
      days !== null && isOpen && option("Tage je Zug", "uhr fern", numbers(1, MOST_DAYS), days),
      option(
        "Tische",
        "tisch",
        numbers(Math.max(2, min_players), max_players, "Spieler"),
        table_size,
      ),
      !fern &&
        option(
          "Zeit je Runde",
          "zeit",
          [...LIMITS.map((n) => [`${n}`, limit(n)]), ["aus", limit(null)]],
          minutes ?? "aus",
        ),
      !fern &&
        option(
          "Pause dazwischen",
          "pause",
          BREAKS.map((n) => [`${n}`, pause(n)]),
          break_seconds,
        ),
      fern &&
        option("Wer wegbleibt", "vertretung", Object.entries(STAND_IN), stand_in ? "an" : "aus"),
      option("Tempo der Bots", "tempo", Object.entries(TEMPOS), tempo),
    ),
    h(
      "div",
      {},
      flag("Mit einem Finale der Besten", "finale", tournament.final),
      flag("Nur mit Einladung", "privat", tournament.private),
    ),
  );
}
