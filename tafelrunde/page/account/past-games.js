// The player's finished games, each with the way to its replay.

import { replayLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { day } from "../ui/german.js";
import { people } from "../ui/names.js";
import { button, entry, linkButton, note, panel, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { PastGame } from "../server/packages.js" */

/** @param {Context} context */
export function pastGames({ client }) {
  const content = h("div", { class: "stack" });

  /** @param {PastGame} past */
  function pastEntry(past) {
    const others = past.players.filter(({ seat }) => seat !== past.you).map(({ name }) => name);
    const link = linkButton("Ansehen", replayLink(past.id));
    link.ariaLabel = `Partie ${past.id} ansehen`;
    const title = `${client.game(past.game).title}: ${outcome(past)}`;
    return entry(title, [`${day(past.ended)} gegen `, people(others)], link);
  }

  /** @param {number} page */
  async function load(page) {
    const { data, text } = await client.ask(`partien ${page}`);
    const { games = [], pages = 1 } = data["Game.Archive"]?.[0] ?? {};
    if (!games.length) return fill(content, note(text ?? "Du hast noch keine Partie beendet."));
    const newer = page > 1 && button("Neuere", () => load(page - 1), "quiet");
    const older = page < pages && button("Ältere", () => load(page + 1), "quiet");
    fill(
      content,
      h("ul", { class: "list" }, ...games.map(pastEntry)),
      pages > 1 && row(newer, older),
    );
  }

  load(1);
  return panel("Beendete Partien", content);
}

/** @param {PastGame} past */
function outcome({ players, you, voided }) {
  const own = players.find(({ seat }) => seat === you);
  if (voided) return "annulliert";
  if (!own?.place) return "abgebrochen";
  if (own.left) return "ausgestiegen";
  if (own.counts === false) return "zählt nicht";
  return own.won ? "Sieg" : `Platz ${own.place}`;
}
