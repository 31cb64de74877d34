// The faces of the cards. A room may rename them, so a picture goes by effect or by rank.

import { html, icon, svg } from "../../page/drawing/elements.js";
import { CULT_NAMES, glyph, SYMBOL_OF } from "./art.js";

/** @typedef {import("./types.js").Box} Box */

/** @type {Record<string, string>} */
const SPELLS = {
  harvest: "M-26 38-10 16Q28 22 32-8Q32-40-6-38Q18-28 16-8Q12 10-14 8Z",
  wind: "M-38-12H12a12 12 0 1 0-12-12M-38 4H26a11 11 0 1 1-11 11M-30 20H-8a9 9 0 1 1-9 9",
  peek: "M-40 0Q0-42 40 0Q0 42-40 0ZM0-12a12 12 0 1 0 .1 0M0-30v-9M-24-24l-5-8M24-24l5-8",
  banish: "M-20 28V-4a20 22 0 0 1 40 0V28l-10-8-10 8-10-8ZM-36 34 36-34",
  swap: "M-32-14H30L16-28M32 14H-30L-16 28",
  rob: "M-30-22-2-30 10 16-18 24ZM16-16H38L29-26M38-16 29-6",
  add_vote: "M0-34a34 34 0 1 0 .1 0M-16 0H16M0-16V16",
  strike_vote: "M0-34a34 34 0 1 0 .1 0M-16 0H16",
  curse: "M8-40-22 6H-2L-8 40 22-10H2Z",
};

const MISTLETOE =
  "M0 40V8L-12-4M0 8 12-4M-12-4Q-40-8-34-36Q-12-30-12-4M12-4Q40-8 34-36Q12-30 12-4M0-14a5 5 0 1 0 .1 0M-12 14a5 5 0 1 0 .1 0M12 14a5 5 0 1 0 .1 0";
const PLANTS = [
  "M0 0Q-26-14-14-30Q-4-38 0-28Q4-38 14-30Q26-14 0 0Q-18 26-32 10Q-38 0-28-2Q-36-12-22-14M0 0Q18 26 32 10Q38 0 28-2Q36-12 22-14M0 0Q4 24-4 40",
  "M-2 40Q4 0 0-38M1 24-28 12M1 24 30 14M2 10-24-4M2 10 26-2M2-4-18-18M2-4 20-16M1-18-10-29M1-18 12-28",
  "M0 20Q-22 34-34 14L-22 4-34-16-12-14 0-38 12-14 34-16 22 4 34 14Q22 34 0 20ZM0 40V-16M0 10-16-4M0 10 16-4",
  "M0 40V-4M0-4Q-18-20 0-40Q18-20 0-4M0 22Q-30 24-34-4Q-6-4 0 22Q30 24 34-4Q6-4 0 22",
  "M0-16Q-16-14-14 4L-28 12M-14 4Q-12 16-16 38L0 18 16 38Q12 16 14 4L28 12M14 4Q16-14 0-16V-40M0-16Q-6-32-22-32M0-16Q6-32 22-32",
];

/**
 * @param {string} id
 * @param {Box} box
 */
function picture(id, { cards }) {
  const face = cards[id];
  if (face?.card.effect) return SPELLS[face.card.effect];
  if (face?.mistletoe) return MISTLETOE;
  const herbs = Object.values(cards).filter((c) => c.card.cult === face?.card.cult && !c.mistletoe);
  return PLANTS[herbs.findIndex((herb) => herb === face) % PLANTS.length];
}

/**
 * 'Klee (Mond)', or the name of a spell.
 * @param {string} id
 * @param {Box} box
 */
export function cardName(id, box) {
  const card = box.cards[id]?.card;
  return card?.cult ? `${card.name} (${CULT_NAMES[card.cult]})` : (card?.name ?? id);
}

/** @param {number} count */
export const cards = (count) => (count === 1 ? "1 Karte" : `${count} Karten`);

/**
 * @param {string} id
 * @param {Box} box
 */
function faceOf(id, box) {
  const face = box.cards[id];
  if (!face) throw new Error(`the components have no card ${id}`);
  return { ...face, symbol: SYMBOL_OF[face.card.cult ?? face.card.deck] ?? "" };
}

/**
 * A card's picture on a small card.
 * @param {string} id
 * @param {Box} box
 */
export function cardIcon(id, box) {
  const { card, symbol } = faceOf(id, box);
  return icon(
    svg(
      "g",
      { class: card.cult ? "me-large-card plant" : "me-large-card", "data-symbol": symbol },
      svg("rect", { x: -42, y: -50, width: 84, height: 100, rx: 12 }),
      svg("path", { class: "me-card-art", d: picture(id, box), transform: "scale(.85)" }),
    ),
  );
}

/**
 * @param {string} id
 * @param {Box} box
 * @param {object} marks
 * @param {number} marks.count How many of them are held.
 * @param {boolean} marks.fresh Whether one of them has just come into the hand.
 * @param {boolean} marks.lapsed Whether it is a plant of the cult that has lost.
 */
export function cardFace(id, box, { count, fresh, lapsed }) {
  const { card, text, symbol } = faceOf(id, box);
  const look = ["me-card", !card.cult && "spell", lapsed && "lapsed"].filter(Boolean).join(" ");
  const note = lapsed ? "verfallen" : fresh && "neu";
  return html(
    "li",
    { class: look, "data-symbol": symbol, title: text },
    html(
      "span",
      { class: "me-card-top", "aria-hidden": "true" },
      card.value ? String(card.value) : html("span"),
      icon(glyph(symbol)),
    ),
    icon(svg("path", { class: "me-card-art", d: picture(id, box) })),
    html("b", {}, card.name),
    " ",
    html("span", { class: card.cult ? "sr-only" : "me-card-text" }, text),
    count > 1 && html("span", { class: "me-card-count" }, ` ${count}×`),
    note && html("span", { class: "me-card-note" }, ` ${note}`),
  );
}

/**
 * A card for the board, around the origin.
 * @param {string} id
 * @param {Box} box
 */
export function largeCard(id, box) {
  const { name = "", cult, deck = "", value } = box.cards[id]?.card ?? {};
  const symbol = SYMBOL_OF[cult ?? deck] ?? "";
  const fit = name.length > 8 ? { textLength: 204, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "g",
    { class: cult ? "me-large-card plant" : "me-large-card", "data-symbol": symbol },
    svg("rect", { x: -120, y: -170, width: 240, height: 340, rx: 22 }),
    svg("path", { class: "me-large-top", d: "M-120-90V-150q0-20 20-20H100q20 0 20 20V-90Z" }),
    svg("text", { class: "me-large-value", x: -66, y: -110 }, value ? String(value) : ""),
    svg("g", { transform: "translate(74 -129)" }, glyph(symbol)),
    svg("path", {
      class: "me-card-art",
      d: picture(id, box),
      transform: "translate(0 10) scale(2)",
    }),
    svg("text", { y: 142, ...fit }, name),
  );
}
