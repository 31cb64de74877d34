// The player's figures for each game.

import { panel, table, tableRow } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function statistics({ client }) {
  const element = panel("Statistik");
  element.hidden = true;
  client.ask("statistik").then(({ data }) => {
    const rows = (data["Game.Statistics"]?.[0].games ?? []).map(({ game, games, wins, rating }) =>
      tableRow(client.game(game).title, games, wins, rating),
    );
    element.append(table("Alle deine Partien", ["Spiel", "Partien", "Siege", "Wertung"], rows));
    element.hidden = !rows.length;
  });
  return element;
}
