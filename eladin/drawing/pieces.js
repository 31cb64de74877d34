// The pieces. Each race has an outline and an emblem of its own, so none depends on its colour.

import { svg } from "../../page/drawing/elements.js";

/** @type {Record<string, {outline: string, emblem: string, lines?: string}>} */
const RACES = {
  // A spider on a diamond.
  D: {
    outline: "M-6-46Q0-52 6-46L46-6Q52 0 46 6L6 46Q0 52-6 46L-46 6Q-52 0-46-6Z",
    emblem: "M0-2a9 12 0 1 0 .1 0ZM0-14a6.5 6.5 0 1 0 .1 0Z",
    lines:
      "M-4-7-13-14-11-25M4-7 13-14 11-25M-5-3-19-7-25-1M5-3 19-7 25-1M-6 3-18 5-21 14M6 3 18 5 21 14",
  },
  // A crown on a shield.
  M: {
    outline: "M-38-37Q0-48 38-37V3Q38 33 0 47Q-38 33-38 3Z",
    emblem: "M-20 9-25-19-11-7 0-25 11-7 25-19 20 9ZM-20 13h40v7h-40Z",
  },
  // A double axe on a hexagon.
  Z: {
    outline: "M-23-41H23L47 0 23 41H-23L-47 0Z",
    emblem:
      "M-3-27h6v56h-6ZM5-13Q14-14 19-25Q33-6 19 13Q14 2 5 1ZM-5-13Q-14-14-19-25Q-33-6-19 13Q-14 2-5 1Z",
  },
  // A lizard's eye on a crested scale.
  X: {
    outline: "M-40-20-34-43-16-34 0-48 16-34 34-43 40-20Q50 26 0 46Q-50 26-40-20Z",
    emblem: "M-29 1Q0-35 29 1Q0 37-29 1ZM0-14Q-11 1 0 16Q11 1 0-14Z",
  },
  // A leaf on a drop of dew.
  E: {
    outline: "M0-50Q42-22 42 8A42 38 0 0 1-42 8Q-42-22 0-50Z",
    emblem: "M16-23Q-26-15-16 18L6-8-11 21Q26 23 16-23Z",
    lines: "M-13 18-19 26",
  },
  // A pipe on a round door.
  H: {
    outline: "M0-44a44 44 0 1 0 .1 0Z",
    emblem: "M4-2H26V10Q26 25 12 25Q0 25-9 10Q-16-1-28-2V-8Q-12-8-4 4Q2 12 4 9Z",
    lines: "M15-9Q8-14 14-19T12-28",
  },
};

/**
 * A piece around the origin, in the colour of the nearest `data-seat`.
 * @param {string | null | undefined} race
 * @param {number} [number] Shown on the viewer's own pieces, as the text calls them.
 */
export function piece(race, number) {
  const art = RACES[race ?? ""];
  return svg(
    "g",
    {},
    svg("path", { class: "el-piece-shadow", d: art?.outline, transform: "translate(0 6)" }),
    svg("path", { class: "el-piece-body", d: art?.outline }),
    svg("path", { class: "el-piece-rim", d: art?.outline, transform: "scale(.86)" }),
    svg("path", { class: "el-emblem", d: art?.emblem }),
    svg("path", { class: "el-emblem-lines", d: art?.lines }),
    number !== undefined && badge(number),
  );
}

/** @param {number} number */
export function badge(number) {
  return svg(
    "g",
    { class: "el-badge", transform: "translate(32 30)" },
    svg("circle", { r: 20 }),
    svg("text", { y: 11 }, String(number)),
  );
}
