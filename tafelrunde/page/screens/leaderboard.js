// The Bestenliste of every game.

import { fill, h } from "../ui/dom.js";
import { person } from "../ui/names.js";
import { note, panel, switcher, table, tableRow } from "../ui/parts.js";

/** @import { Screen } from "../router.js" */
/** @import { Standing } from "../server/packages.js" */

const ORDERS = [
  ["", "Gesamt"],
  ["monat", "Dieser Monat"],
  ["wertung", "Wertung"],
];
const EMPTY =
  "Noch steht hier niemand. Es zählen Partien, in denen mindestens zwei Konten spielen.";

/** @type {Screen} */
export function leaderboard({ client, setTitle }) {
  setTitle("Bestenliste");
  const boards = h("div", { class: "panels" });

  /**
   * @param {string} caption
   * @param {Standing[]} entries
   * @param {boolean} rated
   */
  function standings(caption, entries, rated) {
    const rows = entries.map(({ rank, name, points, games, wins, rating }) => {
      const row = tableRow([`${rank}. `, person(name)], rated ? rating : points, games, wins);
      row.classList.toggle("own", name === client.name);
      return row;
    });
    return table(caption, ["Name", rated ? "Wertung" : "Punkte", "Partien", "Siege"], rows);
  }

  /** @param {string} order */
  async function load(order) {
    const panels = [];
    for (const { name, title } of client.me.games) {
      const { data, text = "" } = await client.lookUp(
        `bestenliste ${name} ${order}`,
        "leaderboard",
        name,
        order,
      );
      const { entries = [], solo = [], scripts = [] } = data["Game.Leaderboard"]?.[0] ?? {};
      panels.push(
        panel(
          title,
          entries.length
            ? standings("Gegeneinander", entries, order === "wertung")
            : note(text || EMPTY),
          solo.length > 0 && standings("Allein gegen Bots und Gäste", solo, false),
          scripts.length > 0 && standings("Programme", scripts, false),
        ),
      );
    }
    fill(boards, ...panels);
  }

  load("");
  return h(
    "div",
    { class: "screen" },
    h("div", { class: "head" }, h("h1", {}, "Bestenliste"), switcher("Reihenfolge", ORDERS, load)),
    client.me.guest && note("Gäste stehen auf keiner Liste; dafür brauchst du ein Konto."),
    boards,
  );
}
