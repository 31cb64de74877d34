// The board without its figures: the clearing, the rings and the Platz, and what lies in its corners.

import { at, svg } from "../../page/drawing/elements.js";
import { glyph, starPath, stone, SYMBOL_OF } from "./art.js";
import { DECKS, PLATZ, polar, RADII } from "./layout.js";

/**
 * So many things, evenly around the centre.
 * @param {number} count
 * @param {(index: number) => SVGElement} make Draws one above the centre.
 */
function around(count, make) {
  return Array.from({ length: count }, (_, index) =>
    svg("g", { transform: `rotate(${(360 * (index + 0.5)) / count})` }, make(index)),
  );
}

/**
 * @param {import("./layout.js").Layout} layout
 * @param {import("./types.js").Box} box
 */
export function clearing(layout, box) {
  const spokes = box.spokes.map((spoke) => {
    const points = spoke.map((name) => layout.field(name)).map(({ x, y }) => `${x} ${y}`);
    return `M${points.join("L")}`;
  });
  /** @param {string} name */
  const paths = (name) => [
    ...Object.values(RADII).map((r) => svg("circle", { class: name, r })),
    svg("path", { class: name, d: spokes.join("") }),
  ];
  /** @param {number} radius @param {number} count */
  const grass = (radius, count) =>
    Array.from({ length: count }, (_, index) =>
      svg("path", {
        class: "me-grass",
        d: "M-5 8-11-4M0 8V-9M5 8 11-3",
        transform: at(polar(radius + ((index * 7) % 3) * 7 - 7, (360 * (index + 0.5)) / count)),
      }),
    );
  const stars = [...layout.fields].filter(([name]) => box.symbols[name] === "star");
  return svg(
    "g",
    {},
    svg("rect", { class: "me-forest", x: -498, y: -498, width: 996, height: 996, rx: 30 }),
    ...around(44, (i) => svg("circle", { class: "me-crown", cy: -466, r: i % 2 ? 31 : 26 })),
    svg("circle", { class: "me-meadow", r: 482 }),
    svg("circle", { class: "me-meadow inner", r: 378 }),
    svg("circle", { class: "me-meadow inner", r: 264 }),
    ...grass(378, 24),
    ...grass(264, 12),
    ...paths("me-path-edge"),
    ...paths("me-path"),
    ...stars.map(([, { x, y }]) => svg("path", { class: "me-gate", d: `M0 0L${x} ${y}` })),
    svg("circle", { class: "me-platz", r: 140 }),
    svg("path", { class: "me-rune", d: starPath(12, 128, 40) }),
    ...around(24, () =>
      svg("rect", { class: "me-menhir", x: -12, y: -150, width: 24, height: 17, rx: 6 }),
    ),
    // From each star, an arrow shows the way in.
    ...stars.map(([, { x, y }]) =>
      svg("path", {
        class: "me-exit",
        d: "M0-122-21-156H21Z",
        transform: `rotate(${(Math.atan2(x, -y) * 180) / Math.PI})`,
      }),
    ),
    ...Array.from({ length: layout.places }, (_, index) =>
      svg("circle", { class: "me-place", r: 30, transform: at(layout.place(index)) }),
    ),
    ...[...layout.fields].map(([name, point]) =>
      svg("g", { transform: at(point) }, stone(box.symbols[name])),
    ),
  );
}

/**
 * The back of a card.
 * @param {string} deck
 */
export function cardBack(deck) {
  const symbol = SYMBOL_OF[deck] ?? "";
  return svg(
    "g",
    { class: "me-back", "data-symbol": symbol },
    svg("rect", { x: -38, y: -50, width: 76, height: 100, rx: 9 }),
    svg("g", { transform: "translate(0 -18) scale(.78)" }, glyph(symbol)),
  );
}

/**
 * The round, the figures on the Platz, and the three decks.
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Box} box
 */
export function corners(view, box) {
  /** @type {Record<string, number>} */
  const decks = { ...view.decks };
  const round = svg(
    "g",
    { class: "me-round", transform: "translate(-418 -452)" },
    svg("text", {}, "Runde"),
    svg("text", { y: 38 }, `${view.turn.round}/${box.last_round}`),
  );
  const piles = Object.entries(DECKS).map(([deck, point]) =>
    svg(
      "g",
      { transform: at(point), opacity: decks[deck] ? null : 0.5 },
      (decks[deck] ?? 0) > 1 && svg("g", { transform: "rotate(-9)" }, cardBack(deck)),
      cardBack(deck),
      svg("text", { class: "me-count", y: 39 }, String(decks[deck])),
    ),
  );
  const arrived = view.figures.filter(({ at }) => at === PLATZ).length;
  const platz = svg(
    "g",
    { class: "me-arrived" },
    svg("text", { y: -4 }, "Platz"),
    svg("text", { y: 28 }, `${arrived}/${box.figures_to_end}`),
  );
  return [round, platz, ...piles];
}
