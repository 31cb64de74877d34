// The options on the board itself: lit fields that say what happens there, and ringed figures.

import { at, svg } from "../../page/drawing/elements.js";

/** @typedef {import("../../page/drawing/elements.js").Point} Point */

const LETTER_WIDTH = 17;
const EDGE = 494;

/**
 * @param {import("./taps.js").Option} option
 * @param {Point} point
 * @param {boolean} bare Whether the field shows nothing else, and so has room for its name.
 */
export function fieldMark({ name, label, hint, choice }, point, bare) {
  return svg(
    "g",
    { class: "me-target", "data-tone": choice.effect.tone, transform: at(point) },
    svg("title", {}, `${name}: ${label}. ${hint}`),
    svg("circle", { class: bare ? "me-light bare" : "me-light", r: bare ? 36 : 50 }),
    bare && svg("text", { class: "me-field-name", y: 10 }, name),
    svg("circle", { class: "drawn-hit", r: 56 }),
  );
}

/**
 * The word under a target, kept within the board.
 * @param {import("./types.js").Taps} effect
 * @param {Point} point
 */
export function fieldTag({ tag, tone }, { x, y }) {
  if (!tag) return null;
  const half = (LETTER_WIDTH * tag.length) / 2 + 12;
  const place = { x: Math.max(half - EDGE, Math.min(EDGE - half, x)), y: Math.min(y + 52, 476) };
  return svg(
    "g",
    { class: "me-tag", "data-tone": tone, transform: at(place) },
    svg("rect", { x: -half, y: -19, width: 2 * half, height: 38, rx: 19 }),
    svg("text", { y: 10 }, tag),
  );
}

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
    role !== "chosen" &&
      svg("ellipse", { class: "drawn-hit", rx: shared ? 35 : 58, ry: shared ? 66 : 58 }),
  );
}
