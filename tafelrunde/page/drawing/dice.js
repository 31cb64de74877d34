// A die, 88 units wide around the origin.

import { svg } from "./elements.js";

/** The places of the pips, numbered from 0 to 8 like a keypad. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/** From one pip to the next. */
const SPREAD = 23;

/** @param {number} count */
export function pips(count) {
  return [...(PIPS[count] ?? "")].map(Number).map((place) =>
    svg("circle", {
      class: "drawn-pip",
      cx: ((place % 3) - 1) * SPREAD,
      cy: (Math.floor(place / 3) - 1) * SPREAD,
      r: SPREAD / 2.8,
    }),
  );
}

/** @param {import("./elements.js").Child[]} face */
export function die(...face) {
  const square = { x: -43, y: -44, width: 86, height: 84, rx: 17 };
  return svg(
    "g",
    { class: "drawn-die" },
    svg("rect", { ...square, class: "drawn-die-edge", y: -38 }),
    svg("rect", { ...square, class: "drawn-die-face" }),
    svg("g", { transform: "translate(0 -2)" }, ...face),
  );
}

/**
 * Lets every die within an element tumble to rest.
 * @param {Element} element
 * @param {import("./motion.js").Motion} motion
 */
export async function tumble(element, motion) {
  const frames = [
    { transform: "rotate(-250deg) scale(0.4)" },
    { transform: "rotate(12deg) scale(1.1)", offset: 0.7 },
    { transform: "rotate(0) scale(1)" },
  ];
  const dice = [...element.querySelectorAll(".drawn-die")];
  await Promise.all(dice.map((one) => motion.play(one, frames, 320)));
}
