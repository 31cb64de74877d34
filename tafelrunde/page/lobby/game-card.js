// A game on offer, with its picture if it brings one.

import { asset, h } from "../ui/dom.js";

/** @import { GameInfo } from "../server/http.js" */
/** @import { Child } from "../ui/dom.js" */

const PLAIN_COVER = asset("hall.svg");

/**
 * @param {GameInfo} game
 * @param {...Child} content
 */
export function gameCard(game, ...content) {
  const { min_players: least, max_players: most } = game;
  const src = game.drawing ? asset(`../games/${game.name}/cover.svg`) : PLAIN_COVER;
  const cover = h("img", { src, alt: "" });
  cover.addEventListener("error", () => (cover.src = PLAIN_COVER), { once: true });
  return h(
    "article",
    { class: "game-card" },
    cover,
    h("h3", {}, game.title),
    h("p", { class: "muted" }, `${least === most ? least : `${least} bis ${most}`} Spieler`),
    h("div", { class: "stack" }, ...content),
  );
}
