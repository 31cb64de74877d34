// How options look on the board: lit fields that say what happens there, and ringed figures.

import { at, svg } from "../../page/drawing/elements.js";
import { dieArt, stone } from "./art.js";

/** @typedef {import("../../page/drawing/elements.js").Point} Point */

const LETTER_WIDTH = 15;
const EDGE = 494;

/** Dims the board, so that the lit fields stand out. */
export function veil() {
  return svg("rect", { class: "me-veil", x: -498, y: -498, width: 996, height: 996, rx: 30 });
}

/**
 * @param {import("./taps.js").Option} option
 * @param {Point} point
 * @param {string | undefined} symbol
 * @param {boolean} taken Whether a figure stands there.
 */
export function fieldMark({ name, label, hint, choice }, point, symbol, taken) {
  const bare = !symbol && !taken;
  return svg(
    "g",
    { class: "me-target", "data-tone": choice.effect.tone, transform: at(point) },
    svg("title", {}, `${name}: ${label}. ${hint}`),
    symbol && stone(symbol),
    svg("circle", { class: bare ? "me-light bare" : "me-light", r: bare ? 32 : taken ? 55 : 46 }),
    bare && svg("text", { class: "me-field-name", y: 9 }, name),
    svg("circle", { class: "drawn-hit", r: 56 }),
  );
}

/**
 * A word on a plate, kept within the board.
 * @param {string} word
 * @param {Point} point
 * @param {import("../../page/drawing/elements.js").Attributes} look
 */
export function label(word, { x, y }, look) {
  const half = (LETTER_WIDTH * word.length) / 2 + 11;
  const place = {
    x: Math.max(half - EDGE, Math.min(EDGE - half, x)),
    y: Math.max(-478, Math.min(y, 478)),
  };
  return svg(
    "g",
    { ...look, transform: at(place) },
    svg("rect", { x: -half, y: -17, width: 2 * half, height: 34, rx: 17 }),
    svg("text", { y: 10, textLength: 2 * half - 18, lengthAdjust: "spacingAndGlyphs" }, word),
  );
}

/**
 * The word under a target.
 * @param {import("./types.js").Taps} effect
 * @param {Point} point
 */
export const fieldTag = ({ tag = "", tone }, { x, y }) =>
  label(tag, { x, y: y + 46 }, { class: "me-tag", "data-tone": tone });

/**
 * The dice that reach a target, at its shoulder.
 * @param {import("./types.js").Die[]} dice
 * @param {Point} point
 */
export const fieldDice = (dice, { x, y }) =>
  dice.map((die, index) => {
    const place = { x: Math.min(x + (index ? -36 : 36), 472), y: y - 34 };
    return svg(
      "g",
      { class: "me-reach", transform: at(place, 0.5) },
      dieArt({ ...die, circle: false }),
    );
  });

/**
 * @param {Point & {scale: number}} stand
 * @param {"open" | "chosen" | "other"} role `other` is a figure that could be chosen instead.
 */
export function figureMark(stand, role) {
  const shared = stand.scale < 1;
  return svg(
    "g",
    { class: `me-ring ${role}`, transform: at(stand, stand.scale) },
    svg("circle", { class: role === "open" ? "me-light drawn-pulse" : "me-light", r: 58 }),
    role !== "chosen" && svg("circle", { class: "drawn-hit", r: shared ? 38 : 58 }),
  );
}
