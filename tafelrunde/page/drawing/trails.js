// The trail that a move leaves on a board.

import { svg } from "./elements.js";

/** @typedef {import("./elements.js").Point} Point */

/**
 * A line from a ring at its start to an arrow's head, which stops short of the piece at its end.
 * @param {Point[]} points At least two.
 * @param {number | null} seat
 */
export function trail(points, seat, gap = 44) {
  const [start, end] = [points[0], points[points.length - 1]];
  const way = points.filter((point) => Math.hypot(point.x - end.x, point.y - end.y) > gap);
  const before = way.at(-1) ?? start;
  const angle = Math.atan2(end.y - before.y, end.x - before.x);
  const tip = { x: end.x - gap * Math.cos(angle), y: end.y - gap * Math.sin(angle) };
  const line = [...way, tip].map(({ x, y }) => `${x},${y}`).join(" ");
  const head = `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`;
  return svg(
    "g",
    { class: "drawn-trail", "data-seat": seat },
    svg("polyline", { class: "edge", points: line }),
    svg("polyline", { points: line }),
    svg("circle", { cx: start.x, cy: start.y, r: 15 }),
    svg("path", { d: "M8 0-24-20V20Z", transform: head }),
  );
}
