// The players, the ghosts and the legend. The first two also tell a screen reader the position.

import { html, icon } from "../../page/drawing/elements.js";
import { playerRow, worded } from "../../page/drawing/prompt.js";
import { CULT_NAMES, figureArt, stone } from "./art.js";
import { cards } from "./cards.js";
import { PLATZ } from "./layout.js";

/** @typedef {import("./types.js").Preview} Preview */

/** @type {Record<string, string>} */
const PLACES = { [PLATZ]: "auf dem Platz", waiting: "noch nicht gesetzt", outside: "draußen" };

/** @param {import("./types.js").Figure} figure */
function where({ at }) {
  return PLACES[at] ?? `auf ${at}`;
}

/**
 * @param {import("./types.js").State} state
 * @param {Preview} preview
 */
export function players({ view, turn }, { names, details: { box } }) {
  return view.hand_sizes.map((count, seat) => {
    if (count === null) return null;
    const own = view.figures.filter((figure) => figure.owner === seat);
    const places = own.map((f) => `${box.ghosts[f.id]?.name ?? "Druide"} ${where(f)}`);
    const label = `${names[seat]}${seat === view.seat ? " (du)" : ""}`;
    return playerRow(
      seat,
      turn,
      ...worded(icon(figureArt({ id: "", owner: seat }, box)), { label, hint: places.join(", ") }),
      html("small", {}, cards(count)),
    );
  });
}

/**
 * @param {import("./types.js").Figure} figure
 * @param {import("./types.js").View} view
 */
export function isResting({ at, wakes }, { turn }) {
  return !(at in PLACES) && wakes > turn.round;
}

/**
 * Those in play come first.
 * @param {import("./types.js").View} view
 * @param {Preview} preview
 */
export function ghosts(view, { names, details: { box } }) {
  const inPlay = view.figures.filter((figure) => figure.at !== "outside");
  const outside = view.figures.filter((figure) => figure.at === "outside");
  const rows = [...inPlay, ...outside].flatMap((figure) => {
    const ghost = box.ghosts[figure.id];
    if (!ghost) return [];
    const { owner } = figure;
    const resting = isResting(figure, view);
    const facts = [
      ghost.cult ? CULT_NAMES[ghost.cult] : "ohne Kult",
      owner !== null && `gehört ${owner === view.seat ? "dir" : names[owner]}`,
      where(figure),
      resting && `zieht ab Runde ${figure.wakes}`,
    ];
    const text = html(
      "span",
      {},
      html("b", {}, ghost.name),
      html("i", {}, ` ${facts.filter(Boolean).join(", ")} `),
      html("small", {}, ghost.text),
    );
    return html("li", { class: "drawn-row" }, icon(figureArt(figure, box, resting)), text);
  });
  if (!rows.length) return [];
  return [html("h3", {}, "Geister"), html("ul", { class: "me-columns" }, ...rows)];
}

/** @param {import("./types.js").Box} box */
export function legend(box) {
  const symbols = Object.entries(box.legend).map(([symbol, { name, text }]) =>
    html("li", { class: "drawn-row" }, ...worded(icon(stone(symbol)), { label: name, hint: text })),
  );
  return html(
    "details",
    { class: "drawn-panel me-guide" },
    html("summary", {}, "Felder, Würfel und Punkte"),
    ...box.guide.map(({ name, text }) => html("p", {}, html("b", {}, `${name}: `), text)),
    html("ul", { class: "me-columns" }, ...symbols),
  );
}
