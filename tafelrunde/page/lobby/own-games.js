// The player's running games, the most urgent first.

import { gameLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { listing, timeLeft } from "../ui/german.js";
import { entry, linkButton, panel } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { ListedGame } from "../server/packages.js" */

/** @param {Context} context */
export function ownGames({ client, signal }) {
  const list = h("ul", { class: "list" });
  const element = panel("Deine Partien", list);
  element.classList.add("wide");

  client.store.watch(
    // The game that holds the player has a banner of its own.
    ({ games, bound, state }) => games.filter(({ id }) => !bound || id !== state?.id),
    (games) => {
      element.hidden = !games.length;
      fill(list, ...games.map((game) => gameEntry(client, game)));
    },
    signal,
  );
  return element;
}

/**
 * @param {Client} client
 * @param {ListedGame} listed
 */
function gameEntry(client, { id, game, opponents, your_turn, deadline, paused }) {
  const left = deadline ? `, noch ${timeLeft(deadline - client.now())}` : "";
  const state = paused ? "Pausiert" : your_turn ? `Du bist dran${left}` : "Die anderen sind dran";
  const verb = your_turn ? "Ziehen" : "Ansehen";
  const link = linkButton(verb, gameLink(id), your_turn ? "primary" : "");
  link.ariaLabel = `${verb}: Partie ${id}`;
  return entry(`${client.game(game).title} gegen ${listing(opponents)}`, state, link);
}
