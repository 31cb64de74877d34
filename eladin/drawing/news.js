// The latest moves and captures, as trails on the board and in a few words.

import { at, svg } from "../../page/drawing/elements.js";
import { trail } from "../../page/drawing/trails.js";
import { GOAL, HOUSE } from "./layout.js";

/** @typedef {import("../../page/drawing.js").GameEvent} GameEvent */

const MOST_TRAILS = 5;

/**
 * @param {GameEvent[]} events
 * @param {import("./layout.js").Layout} layout
 */
export function trails(events, layout) {
  const moves = events.filter(({ type }) => type === "moved").slice(-MOST_TRAILS);
  const captures = events.filter(({ type }) => type === "captured");
  return [
    ...moves.map(({ seat, piece, origin, target }) =>
      trail(layout.path(seat ?? 0, { piece, origin, target }), seat),
    ),
    ...captures.map(({ victim, origin }) =>
      svg(
        "g",
        { class: "el-blow", "data-seat": victim, transform: at(layout.point(victim, origin)) },
        svg("path", {
          d: "M0-72 17-42 51-51 42-17 72 0 42 17 51 51 17 42 0 72-17 42-51 51-42 17-72 0-42-17-51-51-17-42Z",
        }),
      ),
    ),
  ];
}

/**
 * @param {GameEvent[]} events
 * @param {number | null} you
 * @param {readonly (string | null)[]} names
 * @returns {import("../../page/drawing/frame.js").News[]}
 */
export function newsOf(events, you, names) {
  return events.flatMap(({ type, seat, victim, piece, origin, target }) => {
    const who = names[seat ?? 0];
    if (type === "captured") {
      const whom = victim === you ? `deine Figur ${piece}` : names[victim];
      return { text: `${who} schlägt ${whom}.`, grave: victim === you };
    }
    if (type !== "moved") return [];
    if (origin === HOUSE) return { text: `${who} kommt aus dem Haus.` };
    return {
      text: `${who} zieht ${origin < GOAL && target >= GOAL ? "ins Ziel" : target - origin}.`,
    };
  });
}
