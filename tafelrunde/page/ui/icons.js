// The icons on buttons, as lines in a square of 24 units.

import { svg } from "../drawing/elements.js";

const LINES = {
  hall: "M3 11 12 3l9 8M5.5 9.5V21h13V9.5M10 21v-5a2 2 0 0 1 4 0v5",
  chat: "M4 4.5h16v12H10l-4 4v-4H4ZM8 9h8M8 12.5h5",
  tip: "M9 17v-2a6 6 0 1 1 6 0v2ZM10 20.5h4",
  menu: "M4 6h16M4 12h16M4 18h16",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forth: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
};

/** @param {keyof typeof LINES} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: LINES[name] }),
  );
