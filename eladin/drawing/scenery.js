// The board without its pieces: the oak frame, the track, the goals and the houses.

import { at, svg } from "../../page/drawing/elements.js";
import { GOAL, HOUSE, SEATS } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */

const FOUR = [0, 1, 2, 3];
/** A castle wall with two towers, around the origin. */
const CASTLE =
  "M-178 178V-178h22v16h20v-16h22v26h19v-14h26v14h25v-14h27v14h34v-14h27v14h25v-14h26v14h19v-26h22v16h20v-16h22V178Z";
const LETTERS_THAT_FIT = 12;

/**
 * @param {number} half
 * @param {number} rx
 * @param {string} name
 */
function square(half, rx, name) {
  return svg("rect", { class: name, x: -half, y: -half, width: 2 * half, height: 2 * half, rx });
}

/** @param {Layout} layout */
export function track(layout) {
  const fields = Array.from({ length: GOAL }, (_, position) => layout.point(0, position));
  const points = fields.map(({ x, y }) => `${x},${y}`).join(" ");
  return svg(
    "g",
    {},
    square(584, 34, "el-frame"),
    square(574, 26, "el-inlay"),
    square(563, 18, "el-cloth"),
    svg("polygon", { class: "el-road-edge", points }),
    svg("polygon", { class: "el-road", points }),
    ...fields.map(({ x, y }) => svg("circle", { class: "el-field", cx: x, cy: y, r: 39 })),
  );
}

/**
 * Each seat's house, start field and goal.
 * @param {Layout} layout
 * @param {import("./types.js").State} state
 * @param {import("./types.js").Preview} preview
 */
export function homes(layout, { view, turn }, { names, details }) {
  return SEATS.map((seat) => {
    const race = details.races[view.races[seat] ?? ""];
    const rotation = `rotate(${90 * layout.quarters(seat)})`;
    const active = turn.includes(seat) || view.winner === seat;
    /** @param {string} name @param {import("./layout.js").Point} point */
    const spot = (name, { x, y }) => svg("circle", { class: name, cx: x, cy: y, r: 39 });
    return svg(
      "g",
      { class: race ? "el-home" : "el-home vacant", "data-seat": race ? seat : null },
      svg("path", { class: "el-lane", d: "M0 400V100", transform: rotation }),
      ...FOUR.map((depth) => spot("el-goal", layout.point(seat, GOAL + depth))),
      spot("el-start", layout.point(seat, 0)),
      svg("path", {
        class: "el-arrow",
        d: "M-100 520v-38m-17 16 17-18 17 18",
        transform: rotation,
      }),
      svg(
        "g",
        { transform: at(layout.house(seat)) },
        active && svg("path", { class: "el-glow", d: CASTLE }),
        svg("path", { class: "el-castle", d: CASTLE }),
        svg("path", { class: "el-yard", d: "M-128 178V-16Q-128-54-90-54H90Q128-54 128-16V178Z" }),
        svg("path", { class: "el-slits", d: "M-153-20v30m0 70v30M153-20v30m0 70v30" }),
        race && label(names[seat] ?? "", race),
      ),
      ...FOUR.map((index) => spot("el-bed", layout.point(seat, HOUSE, index + 1))),
    );
  });
}

/**
 * @param {string} name
 * @param {string} race
 */
function label(name, race) {
  const squeezed = name.length > LETTERS_THAT_FIT || /[MW]{3}/i.test(name);
  const fit = squeezed ? { textLength: 320, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "g",
    {},
    svg("text", { class: "el-name", y: -106, ...fit }, name),
    svg("text", { class: "el-race", y: -68 }, race),
  );
}
