// The symbols, figures and dice. Each is drawn in about 100 units around the origin.

import { die, pips } from "../../page/drawing/dice.js";
import { svg } from "../../page/drawing/elements.js";
import { polar } from "./layout.js";

/**
 * The outline of a star.
 * @param {number} points
 * @param {number} outer
 * @param {number} inner
 */
export function starPath(points, outer, inner) {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const { x, y } = polar(index % 2 ? inner : outer, (180 * index) / points);
    return `${x} ${y}`;
  });
  return `M${corners.join("L")}Z`;
}

const SHROUD = "M-33 40V-8a33 36 0 0 1 66 0V40l-11-9-11 11-11-11-11 11-11-11Z";

/** @type {Record<string, string>} */
const SYMBOLS = {
  star: starPath(5, 32, 14),
  sun: `${starPath(12, 33, 22)}M0-18a18 18 0 1 0 .1 0ZM0-14a14 14 0 1 0 .1 0Z`,
  moon: "M8-28A29 29 0 1 0 27 12A23 23 0 0 1 8-28Z",
  plant: "M-2 30V14Q-28 16-29-10Q-8-10-2 8V-2Q-17-16 0-33Q17-16 2-2V8Q8-10 29-10Q28 16 2 14V30Z",
  ghost:
    "M-21 27V-6a21 23 0 0 1 42 0V27l-7-7-7 7-7-7-7 7-7-7ZM-8-12a4 6 0 1 0 .1 0ZM8-12a4 6 0 1 0 .1 0Z",
};

/** @type {Record<string, string>} The symbol of each deck and cult. */
export const SYMBOL_OF = { pflanze: "plant", sonne: "sun", mond: "moon" };
export const CULT_NAMES = { sonne: "Sonne", mond: "Mond" };

/** @param {string} symbol */
export function glyph(symbol) {
  return svg("path", { class: "me-glyph", "data-symbol": symbol, d: SYMBOLS[symbol] });
}

/**
 * A field's stone, with its symbol if it has one.
 * @param {string | undefined} symbol
 */
export function stone(symbol) {
  const r = symbol ? 43 : 29;
  return svg(
    "g",
    { class: "me-stone", "data-symbol": symbol },
    svg("circle", { class: "me-shadow", r, cy: 5 }),
    svg("circle", { class: "me-stone-top", r }),
    symbol && glyph(symbol),
  );
}

/**
 * A druid or a ghost. Both carry the number of their owner's seat, so none depends on its colour.
 * @param {{id: string, owner: number | null}} figure
 * @param {import("./types.js").Box} box
 */
export function figureArt({ id, owner }, box, resting = false) {
  const ghost = box.ghosts[id];
  const number = owner === null ? "" : String(owner + 1);
  const parts = ghost ? ghostParts(ghost, number, resting) : druidParts(number);
  return svg("g", { class: "me-figure", "data-seat": owner }, ...parts);
}

/** @param {string} number */
function druidParts(number) {
  const robe = "M3-56Q20-40 19-20Q32 4 35 38Q0 50-35 38Q-32 4-19-20Q-20-44 3-56Z";
  return [
    svg("ellipse", { class: "me-shadow", cy: 41, rx: 40, ry: 11 }),
    svg("path", { class: "me-staff", d: "M38 40 41-30q-11-8-2-16t9 4" }),
    svg("path", { class: "me-halo", d: robe }),
    svg("path", { class: "me-robe", d: robe }),
    svg("path", { class: "me-face", d: "M0-37Q13-30 11-19H-11Q-13-30 0-37Z" }),
    svg("path", { class: "me-beard", d: "M-12-22Q0-17 12-22Q11-5 0 5Q-11-5-12-22Z" }),
    svg("text", { class: "me-number", y: 36 }, number),
  ];
}

/**
 * @param {{cult: import("./types.js").Cult | null}} ghost
 * @param {string} number
 * @param {boolean} resting
 */
function ghostParts({ cult }, number, resting) {
  const eyes = resting ? "M-17-19q6 6 12 0M5-19q6 6 12 0" : "M-10-22v6M10-22v6";
  return [
    svg("path", { class: "me-halo", d: SHROUD }),
    svg("path", { class: "me-shroud", d: SHROUD }),
    svg("path", { class: "me-eyes", d: eyes }),
    svg("text", { class: "me-token", y: 23 }, number),
    cult && svg("g", { transform: "translate(-33 22) scale(.42)" }, stone(SYMBOL_OF[cult])),
  ];
}

/** @type {Record<string, string>} */
const SHAPES = {
  gerade: "M0 24V-22m-11 11L0-23l11 12",
  knick: "M-17 23V-9H20M9-20 21-9 9 2",
  doppelknick: "M-17 24V6H11V-22m-10 10 10-11 10 11",
};

/** @param {import("./types.js").Die} face */
export function dieArt({ move, circle }) {
  const scale = circle ? "scale(.72)" : null;
  const sign =
    typeof move === "number" ? pips(move) : [svg("path", { class: "me-shape", d: SHAPES[move] })];
  const ring = circle && svg("circle", { class: "me-die-circle", r: 34 });
  return die(ring, svg("g", { transform: scale }, ...sign));
}

/** @param {number | string} move */
export function moveName(move) {
  return String(move).replace(/^./, (letter) => letter.toUpperCase());
}
