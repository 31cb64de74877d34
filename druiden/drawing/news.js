// The latest moves as trails on the board, and in a few words what they did and how near the end is.

import { trail } from "../../page/drawing/trails.js";
import { CULT_NAMES } from "./art.js";
import { cardName, cards } from "./cards.js";
import { PLATZ } from "./layout.js";

/** @typedef {import("../../page/drawing.js").GameEvent} GameEvent */
/** @typedef {import("../../page/drawing/frame.js").News} News */

const MOST_TRAILS = 6;
/** With so few figures or rounds to go, the end counts as near. */
const FEW_FIGURES = 2;
const FEW_ROUNDS = 3;
const LIST = new Intl.ListFormat("de");

/**
 * @param {GameEvent[]} events
 * @param {import("./layout.js").Layout} layout
 */
export const trails = (events, layout) =>
  events
    .filter(
      ({ type, origin, target }) => (type === "moved" || type === "relocated") && origin !== target,
    )
    .slice(-MOST_TRAILS)
    .map(({ seat, origin, target }) => trail(layout.curve(origin, target), seat));

/** @param {GameEvent} event */
export const isBlow = ({ type, cause }) =>
  type === "banished" ||
  type === "gained" ||
  (type === "took" && (cause === "thief" || cause === "spell"));

/**
 * @param {GameEvent[]} events
 * @param {number | null} you
 * @param {import("./types.js").Preview} preview
 * @returns {News[]}
 */
export function newsOf(events, you, { names, details: { box } }) {
  const ghost = (/** @type {string} */ id) => box.ghosts[id]?.name;
  const named = (/** @type {string[]} */ ids) => LIST.format(ids.map((id) => cardName(id, box)));

  /**
   * @param {GameEvent} event
   * @returns {[string, boolean?] | undefined} What the seat does, and whether that hits the viewer.
   */
  function deed(event) {
    /** @param {number} seat */
    const whom = (seat) => (seat === you ? "dir" : names[seat]);
    switch (event.type) {
      case "cards_taken":
        return event.giver === you ? [`nimmt dir ${named(event.cards)}`, true] : undefined;
      case "took":
        return event.giver === you || event.cause === "return"
          ? undefined
          : [`nimmt ${whom(event.giver)} ${cards(event.count)}`];
      case "gained":
        return [
          `übernimmt ${ghost(event.ghost)} von ${whom(event.previous)}`,
          event.previous === you,
        ];
      case "banished":
        return [`vertreibt ${ghost(event.ghost)}`, event.owner === you];
      case "cast":
        return [
          `zaubert ${cardName(event.spell, box)}${event.other === you && you !== null ? " auf dich" : ""}`,
          you !== null && event.other === you,
        ];
      case "summoned":
        return [`beschwört ${ghost(event.ghost)}`];
      case "arrived":
        return [
          ghost(event.figure) ? `bringt ${ghost(event.figure)} auf den Platz` : "betritt den Platz",
        ];
      case "drew":
        return event.count
          ? [`zieht ${event.deck === "pflanze" ? "eine Pflanze" : "einen Zauber"}`]
          : undefined;
    }
  }

  return events.flatMap((event) => {
    const [text, grave] = deed(event) ?? [];
    return text ? { text: `${names[event.seat ?? 0]} ${text}.`, grave } : [];
  });
}

/**
 * What a newcomer would overlook: the count, the near end, and the way to the Platz.
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Box} box
 * @returns {News[]}
 */
export function outlook({ figures, turn, question, votes, tie, seat }, box) {
  if (!question || question.kind === "vote") return [];
  if (votes) {
    const count = `${CULT_NAMES.sonne} ${votes.sonne}, ${CULT_NAMES.mond} ${votes.mond}`;
    return [{ text: tie ? `Gleichstand: ${count}.` : `Die Stimmen: ${count}.`, grave: true }];
  }
  const places = box.figures_to_end - figures.filter(({ at }) => at === PLATZ).length;
  const rounds = box.last_round - turn.round + 1;
  if (places <= FEW_FIGURES && places < box.figures_to_end) {
    return [
      {
        text: `Das Ende naht: noch ${places === 1 ? "eine Figur" : `${places} Figuren`} auf den Platz.`,
        grave: true,
      },
    ];
  }
  if (rounds <= FEW_ROUNDS) {
    return [
      {
        text: rounds === 1 ? "Das ist die letzte Runde." : `Das Ende naht: noch ${rounds} Runden.`,
        grave: true,
      },
    ];
  }
  const hasEntered = figures.some(({ owner, at }) => owner === seat && at !== "waiting");
  return seat !== null && hasEntered && turn.round <= 2
    ? [{ text: "Sterne führen jetzt auf den Platz, ohne Rückweg." }]
    : [];
}
