// Cards that fly across the board. They stay on their layer until it is drawn anew.

import { placed } from "../../page/drawing/motion.js";
import { largeCard } from "./cards.js";
import { DECKS } from "./layout.js";
import { cardBack } from "./scenery.js";

/** @typedef {import("../../page/drawing/elements.js").Point} Point */
/** @typedef {import("../../page/drawing/motion.js").Motion} Motion */

/**
 * Sends a card face down to another player.
 * @param {SVGElement} layer
 * @param {string} deck
 * @param {Point} target
 * @param {Motion} motion
 */
export function deal(layer, deck, target, motion) {
  const frames = [
    { transform: placed(DECKS[deck] ?? target) },
    { transform: placed(target, 0.7), opacity: 1, offset: 0.85 },
    { transform: placed(target, 0.2), opacity: 0 },
  ];
  return motion.play(layer.appendChild(cardBack(deck)), frames, 450);
}

/**
 * Holds up the viewer's new cards, which a phone otherwise shows only small.
 * @param {SVGElement} layer
 * @param {import("./types.js").Box} box
 * @param {string[]} cards
 * @param {Point | undefined} deck
 * @param {Motion} motion
 */
export function present(layer, box, cards, deck, motion) {
  const shown = cards.map((card, index) => {
    const held = placed({ x: 260 * (index - (cards.length - 1) / 2), y: 0 });
    const frames = [
      { transform: placed(deck ?? { x: 0, y: 0 }, 0.3), opacity: 1 },
      { transform: held, opacity: 1, offset: 0.12 },
      { transform: held, opacity: 1, offset: 0.92 },
      { transform: placed({ x: 0, y: 500 }, 0.3), opacity: 0 },
    ];
    return motion.play(layer.appendChild(largeCard(card, box)), frames, 1300);
  });
  return Promise.all(shown);
}
