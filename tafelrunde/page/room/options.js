// The table's host and options, which the host can change.

import { MOST_ROUNDS } from "../tournament/creation.js";
import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { CLOCKS, counted, TEMPOS } from "../ui/german.js";
import { field, note, numbers, panel, select } from "../ui/parts.js";

/** @import { GameOptions } from "../server/packages.js" */
/** @import { Store } from "../server/store.js" */
/** @import { Panel } from "./sign-up.js" */

const MOST_DAYS = 14;
const STAND_IN = { aus: "Scheidet aus", an: "Bot spielt weiter" };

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
  function setting(label, command, values, chosen) {
    const control = select(command, values, `${chosen}`);
    control.addEventListener("change", async () => {
      if (!(await attempt(client.send(`${command} ${control.value}`)))) show(shown(client.store));
    });
    return field(label, control);
  }

  /**
   * @param {GameOptions} now
   * @param {string[]} people
   */
  function forHost({ clock, days, stand_in, tempo, series }, people) {
    const { guest } = client.me;
    const clocks = Object.entries(CLOCKS).filter(([kind]) => !guest || kind !== "fern");
    const games = [["1", "Eine Partie"], ...numbers(2, MOST_ROUNDS, "Partien")];
    const hosts = [...new Set([client.name, ...people])].map((name) => [name, name]);
    return h(
      "div",
      { class: "pair" },
      setting("Zeit je Zug", "uhr", clocks, clock),
      days !== null && setting("Tage je Zug", "uhr fern", numbers(1, MOST_DAYS), days),
      setting("Wer wegbleibt", "vertretung", Object.entries(STAND_IN), stand_in ? "an" : "aus"),
      setting("Tempo der Bots", "tempo", Object.entries(TEMPOS), tempo),
      !guest && setting("Serie", "serie", games, series),
      hosts.length > 1 && setting("Gastgeber", "gastgeber", hosts, client.name),
    );
  }

  /** @param {GameOptions} now */
  function forOthers({ host, clock, days, stand_in, tempo, series }) {
    const terms = [
      ["Zeit je Zug", days ? counted(days, "Tag", "Tage") : CLOCKS[clock]],
      ["Wer wegbleibt", STAND_IN[stand_in ? "an" : "aus"]],
      ["Tempo der Bots", TEMPOS[tempo]],
      ["Serie", series > 1 ? `${series} Partien` : "Eine Partie"],
    ].map(([term, value]) => h("div", {}, h("dt", { class: "muted" }, term), h("dd", {}, value)));
    return [
      h("dl", { class: "pair" }, ...terms),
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
