// The course of a rating, as a line.

import { svg } from "../drawing/elements.js";
import { day } from "../ui/german.js";

/** @import { RatingPoint } from "../server/packages.js" */

const AREA = { left: 38, right: 314, top: 8, bottom: 82 };

/** @param {RatingPoint[]} course At least two, one step for each game. */
export function ratingChart(course) {
  const ratings = course.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const [first, last] = [course[0], course[course.length - 1]];
  const { left, right, top, bottom } = AREA;
  const x = (/** @type {number} */ at) => left + ((right - left) * at) / (course.length - 1);
  const y = (/** @type {number} */ rating) =>
    bottom - ((bottom - top) * (rating - low)) / (high - low || 1);
  const line = ratings.map((rating, at) => `${x(at)},${y(rating)}`).join(" ");
  const label = `Seit dem ${day(first.at)} von ${first.rating} auf ${last.rating}; am tiefsten ${low}, am höchsten ${high}.`;
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 320 100", role: "img", "aria-label": label },
    ...[...new Set([low, high])].flatMap((rating) => [
      svg("path", { class: "grid", d: `M${left} ${y(rating)}H${right}` }),
      svg("text", { x: left - 5, y: y(rating) + 3, "text-anchor": "end" }, `${rating}`),
    ]),
    svg("polygon", { class: "area", points: `${left},${bottom} ${line} ${right},${bottom}` }),
    svg("polyline", { class: "line", points: line }),
    svg("circle", { class: "dot", cx: right, cy: y(last.rating), r: 3.5 }),
    svg("text", { x: left, y: 97 }, day(first.at)),
    svg("text", { x: right, y: 97, "text-anchor": "end" }, day(last.at)),
  );
}
