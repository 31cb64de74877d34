// Everyone's chance to win over a game, as bands that add up to the whole height.

import { svg } from "../drawing/elements.js";
import { h } from "../ui/dom.js";
import { seatColour } from "../ui/parts.js";

/** @import { GameAnalysis } from "../server/packages.js" */

const AREA = { left: 34, right: 350, top: 18, bottom: 148 };
const WIDTH = 360;
const PIN_RADIUS = 8;

/**
 * @param {GameAnalysis} analysis
 * @param {(step: number) => void} open Called for a tap on the chart.
 */
export function chancesChart({ chances, players, names, you, turning_points, mistakes }, open) {
  const { left, right, top, bottom } = AREA;
  const steps = Math.max(1, chances.length - 1);
  const x = (/** @type {number} */ step) => left + ((right - left) * step) / steps;
  const y = (/** @type {number} */ chance) => bottom - (bottom - top) * chance;
  // The viewer's band is the lowest, so that its height can be read off the scale.
  const seats = players.map(({ seat }) => seat).sort((a, b) => +(b === you) - +(a === you));

  const bands = seats.map((seat, place) => {
    const upTo = seats.slice(0, place + 1);
    const edge = chances.map((each, step) => {
      const sum = upTo.reduce((total, below) => total + each[below], 0);
      return `${x(step).toFixed(1)},${y(sum).toFixed(1)}`;
    });
    const points = `${left},${bottom} ${edge.join(" ")} ${right},${bottom}`;
    return seatColour(svg("polygon", { class: "band", points }), seat);
  });

  let free = WIDTH;
  const pins = turning_points.toReversed().map((step, fromEnd) => {
    const centre = Math.min(x(step), free - PIN_RADIUS); // pins that would overlap give way
    free = centre - PIN_RADIUS - 1;
    return svg(
      "g",
      { class: "pin" },
      svg("path", { d: `M${centre} ${PIN_RADIUS + 1}L${x(step)} ${top}V${bottom}` }),
      svg("circle", { cx: centre, cy: PIN_RADIUS + 1, r: PIN_RADIUS }),
      svg("text", { x: centre, y: PIN_RADIUS + 4.5 }, `${turning_points.length - fromEnd}`),
    );
  });
  const own = mistakes.filter(({ seat }) => seat === you);
  const slips = own.map(({ step }) =>
    svg("path", { class: "slip", d: `M${x(step)} ${bottom + 1}l4 7h-8Z` }),
  );
  const scale = [0, 0.5, 1].map((chance) =>
    svg("text", { x: left - 4, y: y(chance) + 3, "text-anchor": "end" }, `${100 * chance} %`),
  );

  const label = "Die Siegchancen im Lauf der Partie. Die Wendepunkte stehen darunter.";
  const chart = svg(
    "svg",
    { class: "chart chances", viewBox: `0 0 ${WIDTH} 170`, role: "img", "aria-label": label },
    ...bands.toReversed(),
    svg("path", { class: "half", d: `M${left} ${y(0.5)}H${right}` }),
    ...scale,
    ...pins,
    ...slips,
    svg("text", { x: left, y: 167 }, "Start"),
    svg("text", { x: right, y: 167, "text-anchor": "end" }, `Schritt ${chances.length - 1}`),
  );
  chart.addEventListener("click", (event) => {
    const box = chart.getBoundingClientRect();
    const { clientX } = /** @type {MouseEvent} */ (event);
    const at = (clientX - box.left) * (WIDTH / box.width);
    const share = Math.min(1, Math.max(0, (at - left) / (right - left)));
    open(Math.round(share * (chances.length - 1)));
  });

  const legend = seats.map((seat) =>
    seatColour(h("li", {}, seat === you ? "Du" : names[seat]), seat),
  );
  return h(
    "figure",
    {},
    chart,
    h(
      "ul",
      { class: "legend" },
      legend,
      own.length > 0 && h("li", { class: "slip" }, "Deine Fehler"),
    ),
  );
}
