// The table's host and options, which the host can change.

import { MOST_ROUNDS } from "../tournament/creation.js";
import { fill, h } from "../ui/dom.js";
import { clockNames, STAND_IN, TEMPOS, timeForMove } from "../ui/german.js";
import { note, numbers, panel, terms } from "../ui/parts.js";
import { MOST_DAYS, setting } from "../ui/set-up.js";

/** @import { GameOptions } from "../server/packages.js" */
/** @import { Store } from "../server/store.js" */
/** @import { Panel } from "./sign-up.js" */

const STAKES = { an: "Zählt", aus: "Zählt nicht, mit Tipps" };

/** @type {Panel} */
export function options({ client, signal }, room) {
  const content = h("div", { class: "stack" });

  /** @param {Store} store */
  const shown = ({ options, state }) => ({
    now: options?.room === room.id ? options : null,
    people: state?.players.filter(({ bot }) => !bot).map(({ name }) => name) ?? [],
  });

  /**
   * @param {string} label
   * @param {string} command Takes the value that is chosen.
   * @param {string[][]} values
   * @param {string | number} chosen
   */
  const option = (label, command, values, chosen) =>
    setting(label, values, chosen, (value) => client.send(`${command} ${value}`));

  /**
   * @param {GameOptions} now
   * @param {string[]} people
   */
  function forHost({ clock, days, stand_in, tempo, series, rated }, people) {
    const { guest } = client.me;
    const clocks = Object.entries(clockNames(client.me)).filter(
      ([kind]) => !guest || kind !== "fern",
    );
    const games = [["1", "Eine Partie"], ...numbers(2, MOST_ROUNDS, "Partien")];
    const hosts = [...new Set([client.name, ...people])].map((name) => [name, name]);
    return h(
      "div",
      { class: "pair" },
      option("Zeit je Zug", "uhr", clocks, clock),
      days !== null && option("Tage je Zug", "uhr fern", numbers(1, MOST_DAYS), days),
      option("Wer wegbleibt", "vertretung", Object.entries(STAND_IN), stand_in ? "an" : "aus"),
      option("Tempo der Bots", "tempo", Object.entries(TEMPOS), tempo),
      option("Wertung", "wertung", Object.entries(STAKES), rated ? "an" : "aus"),
      !guest && option("Serie", "serie", games, series),
      hosts.length > 1 && option("Gastgeber", "gastgeber", hosts, client.name),
    );
  }

  /** @param {GameOptions} now */
  function forOthers({ host, clock, days, stand_in, tempo, series, rated }) {
    const rows = [
      ["Zeit je Zug", timeForMove(client.me, { clock, days })],
      ["Wer wegbleibt", STAND_IN[stand_in ? "an" : "aus"]],
      ["Tempo der Bots", TEMPOS[tempo]],
      ["Wertung", STAKES[rated ? "an" : "aus"]],
      ["Serie", series > 1 ? `${series} Partien` : "Eine Partie"],
    ];
    return [
      terms(rows),
      note(host ? `Das bestimmt ${host} als Gastgeber.` : "Das bestimmt, wer sich zuerst setzt."),
    ];
  }

  /** @param {ReturnType<typeof shown>} part */
  function show({ now, people }) {
    if (now) fill(content, ...(now.host === client.name ? [forHost(now, people)] : forOthers(now)));
  }

  client.store.watch(shown, show, signal);
  return { element: panel("So wird gespielt", content) };
}
