// Offering a move: its way across the board, where it lands, and its button.

import { at, choice, icon, lightTogether, svg } from "../../page/drawing/elements.js";
import { answerButton, markAdvised } from "../../page/drawing/prompt.js";
import { badge, piece } from "./pieces.js";

/** @typedef {import("./types.js").Move} Move */

/**
 * The pieces in the house all make the same move, so the first stands for the others.
 * @param {Move[]} moves
 * @param {import("./layout.js").Layout} layout
 * @param {number} seat
 * @param {string | null | undefined} race
 * @param {(line: string) => void} act
 * @param {string} [advised] The line of a tip.
 */
export function offerMoves(moves, layout, seat, race, act, advised) {
  /** @type {Map<number, {button: HTMLElement, way: SVGElement, landing: SVGElement}>} */
  const byOrigin = new Map();
  const rings = moves.map((move) => {
    const play = () => act(move.line);
    const { piece: number, origin, target } = move.effect;
    const shown = byOrigin.get(origin) ?? {
      button: choice(answerButton(icon(piece(race, number)), move), play),
      way: way(layout.path(seat, move.effect)),
      landing: choice(landing(move, layout.point(seat, target)), play),
    };
    byOrigin.set(origin, shown);
    const ring = svg(
      "g",
      { class: "el-movable", transform: at(layout.point(seat, origin, number)) },
      svg("circle", { class: "el-ring drawn-pulse", r: 55 }),
      svg("circle", { class: "drawn-hit", r: 64 }),
    );
    shown.button.dataset.seat = String(seat);
    lightTogether(ring, shown.button, shown.way, shown.landing);
    if (move.line === advised) markAdvised(ring, shown.button, shown.way, shown.landing);
    return choice(ring, play);
  });
  const distinct = [...byOrigin.values()];
  return {
    buttons: distinct.map((shown) => shown.button),
    ways: distinct.map((shown) => shown.way),
    landings: distinct.map((shown) => shown.landing),
    rings,
  };
}

/** @param {import("./layout.js").Point[]} points */
function way(points) {
  return svg("polyline", { class: "el-way", points: points.map((p) => `${p.x},${p.y}`).join(" ") });
}

/**
 * @param {Move} move
 * @param {import("./layout.js").Point} point
 */
function landing({ effect, label }, point) {
  return svg(
    "g",
    { class: effect.victim ? "el-landing capture" : "el-landing", transform: at(point) },
    svg("title", {}, label),
    svg("circle", { class: "el-spot", r: effect.victim ? 52 : 42 }),
    effect.victim && svg("path", { class: "el-cross-edge", d: "M-26-26 26 26M26-26-26 26" }),
    effect.victim && svg("path", { class: "el-cross", d: "M-26-26 26 26M26-26-26 26" }),
    effect.victim ? badge(effect.piece) : svg("text", { y: 17 }, String(effect.piece)),
    effect.threatened &&
      svg(
        "g",
        { class: "el-danger", transform: "translate(-34 -32)" },
        svg("path", { d: "M0-22 23 18H-23Z" }),
        svg("text", { y: 14 }, "!"),
      ),
    svg("circle", { class: "drawn-hit", r: 50 }),
  );
}
