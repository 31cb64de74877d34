// A game by its number: leads to its table while it runs, and afterwards to its result.

import { walk } from "../room/walking.js";
import { h } from "../ui/dom.js";

/** @import { Screen } from "../router.js" */

/** @type {Screen} */
export function game(context, id) {
  const screen = h("div", { class: "screen" });
  walk(context, screen, `wechsle ${id}`, Number(id));
  return screen;
}
