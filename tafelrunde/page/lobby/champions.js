// The first three of each game's Bestenliste.

import { fill, h } from "../ui/dom.js";
import { linkButton, note, panel, table, tableRow } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

const SHOWN = 3;

/** @param {Context} context */
export function champions({ client }) {
  const lists = h("div", { class: "stack" });

  async function load() {
    const tables = [];
    for (const { name, title } of client.me.games) {
      const board = (await client.ask(`bestenliste ${name}`)).data["Game.Leaderboard"]?.[0];
      const best = board?.entries.slice(0, SHOWN) ?? [];
      const rows = best.map((entry) => tableRow(`${entry.rank}. ${entry.name}`, entry.points));
      if (rows.length) tables.push(table(title, ["Name", "Punkte"], rows));
    }
    fill(
      lists,
      ...tables,
      !tables.length && note("An der Wand ist noch Platz für das erste Wappen."),
    );
  }

  load();
  return panel("Die Besten", lists, linkButton("Ganze Bestenliste", "#/bestenliste"));
}
