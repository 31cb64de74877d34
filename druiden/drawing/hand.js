// The viewer's cards, their way to a potion, and what they know of other hands.

import { html, icon, svg } from "../../page/drawing/elements.js";
import { worded } from "../../page/drawing/prompt.js";
import { SYMBOL_OF } from "./art.js";
import { cardFace, cardName } from "./cards.js";

const FLASK = "M-11-44H11V-14A33 33 0 1 1-11-14Z";

/**
 * A flask that fills with each ingredient, and shows how many potions are done.
 * @param {import("./types.js").Prospect} prospect
 * @param {number} kinds Those that a potion needs beside the mistletoe.
 */
function flask({ cult, potions, mistletoe, kinds: held }, kinds) {
  const share = potions ? 1 : (Number(mistletoe) + held) / (kinds + 1);
  const brew = svg("path", { class: "me-brew", d: FLASK });
  brew.style.clipPath = `inset(${100 - 72 * share}% 0 0)`;
  return icon(
    svg(
      "g",
      { "data-symbol": SYMBOL_OF[cult] },
      brew,
      svg("path", { class: "me-flask", d: `${FLASK}M-17-44H17` }),
      potions > 0 && svg("text", { class: "me-potions", y: 32 }, String(potions)),
    ),
  );
}

/**
 * @param {import("./types.js").View} view
 * @param {string} card
 */
export function held({ hand }, card) {
  return hand.filter(({ id }) => id === card).length;
}

/**
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Box} box
 */
function faces(view, box) {
  return [...new Set(view.hand.map((card) => card.id))].map((id) => {
    const cult = box.cards[id]?.card.cult;
    const lapsed = Boolean(view.cult && cult && cult !== view.cult);
    const fresh = !view.cult && Boolean(view.fresh?.includes(id));
    return cardFace(id, box, { count: held(view, id), fresh, lapsed });
  });
}

/**
 * The hand in one row, which a phone keeps in sight.
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Box} box
 */
export function handStrip(view, box) {
  if (view.seat === null) return [];
  if (!view.hand.length) return [html("small", {}, "Du hast noch keine Karten.")];
  return [html("ul", { "aria-label": "Deine Karten", tabindex: 0 }, ...faces(view, box))];
}

/**
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Preview} preview
 */
export function hand(view, { details: { box, prospects }, names }) {
  if (view.seat === null || (view.scores.length && !view.hand.length)) return [];
  const cards = faces(view, box);
  const cults = (view.scores.length ? [] : prospects).map((prospect) => {
    const { cult, points, text } = prospect;
    const worth = `${points} ${Math.abs(points) === 1 ? "Punkt" : "Punkte"}`;
    const words = {
      label: `Siegt ${cult === "sonne" ? "die Sonne" : "der Mond"}: ${worth}`,
      hint: text,
    };
    return html("li", { class: "drawn-row" }, ...worded(flask(prospect, box.potion_kinds), words));
  });
  const glimpses = view.glimpses.map(({ holder, cards, sure }) => {
    const seen = cards.map((id) => cardName(id, box)).join(", ");
    const doubt = sure ? "" : " Davon kann inzwischen etwas fehlen.";
    return html("small", {}, `Bei ${names[holder]} gesehen: ${seen}.${doubt}`);
  });
  return [
    html("h3", {}, "Deine Karten"),
    cards.length
      ? html("ul", { class: "me-cards" }, ...cards)
      : html(
          "small",
          {},
          "Du hast keine. Karten bekommst du auf Feldern mit Pflanze, Sonne oder Mond.",
        ),
    html("ul", {}, ...cults),
    ...glimpses,
  ];
}
