// The first three of each game's Bestenliste.

import { LEADERBOARD } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { person } from "../ui/names.js";
import { linkButton, note, panel, table, tableRow } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function champions({ client, signal }) {
  const lists = h("div", { class: "stack" });

  client.store.watch(
    ({ leaders }) => leaders,
    (leaders) => {
      const tables = Object.entries(leaders ?? {}).flatMap(([game, best]) => {
        const rows = best.map(({ rank, name, points }) =>
          tableRow([`${rank}. `, person(name)], points),
        );
        return rows.length ? table(client.game(game).title, ["Name", "Punkte"], rows) : [];
      });
      fill(
        lists,
        tables,
        leaders && !tables.length && note("An der Wand ist noch Platz für das erste Wappen."),
      );
    },
    signal,
  );
  return panel("Die Besten", lists, linkButton("Ganze Bestenliste", LEADERBOARD));
}
