// The list of players, which also tells a screen reader where every piece stands.

import { icon, svg } from "../../page/drawing/elements.js";
import { playerRow, worded } from "../../page/drawing/prompt.js";
import { GOAL, HOUSE } from "./layout.js";
import { piece } from "./pieces.js";

/**
 * @param {number} position
 * @param {number} index
 */
function place(position, index) {
  const name = `Figur ${index + 1}`;
  if (position === HOUSE) return `${name} im Haus`;
  if (position >= GOAL) return `${name} auf Zielfeld ${position - GOAL + 1}`;
  const steps = GOAL - position;
  return `${name} ${steps === 1 ? "ein Feld" : `${steps} Felder`} vor dem Ziel`;
}

/**
 * One bar for each piece, as long as the way that it has come.
 * @param {number[]} team
 */
function progress(team) {
  const bars = team.flatMap((position, index) => {
    const bar = { y: 9 * index, height: 6, rx: 3 };
    const width = position === HOUSE ? 0 : 6 + 1.6 * Math.min(position, GOAL);
    return [
      svg("rect", { ...bar, class: "el-bar-track", width: 70 }),
      svg("rect", { ...bar, class: "el-bar", width }),
    ];
  });
  const label = team.map(place).join(", ");
  const attributes = { class: "el-bars", viewBox: "0 0 70 33", role: "img", "aria-label": label };
  return svg("svg", attributes, ...bars);
}

/**
 * @param {import("./types.js").State} state
 * @param {import("./types.js").Preview} preview
 */
export function players({ view, turn, you }, { names, details }) {
  return view.pieces.map((team, seat) => {
    if (!team) return null;
    const race = view.races[seat];
    const arrived = team.filter((position) => position >= GOAL).length;
    const label = `${names[seat]}${seat === you ? " (du)" : ""}`;
    const standing = view.winner === seat ? "gewonnen" : `${arrived} im Ziel`;
    return playerRow(
      seat,
      turn,
      ...worded(icon(piece(race)), { label, hint: `${details.races[race ?? ""]}, ${standing}` }),
      progress(team),
    );
  });
}
