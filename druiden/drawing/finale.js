// The vote, from the first figure on the Platz to the count, and the itemised score.

import { html, icon } from "../../page/drawing/elements.js";
import { worded } from "../../page/drawing/prompt.js";
import { CULT_NAMES, figureArt, stone, SYMBOL_OF } from "./art.js";
import { PLATZ } from "./layout.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Preview} Preview */

/** @type {import("./types.js").Cult[]} */
const CULTS = ["sonne", "mond"];

/** @param {View} view */
export function isVoting({ question, votes }) {
  return votes !== null || question?.kind === "vote";
}

/**
 * @param {View} view
 * @param {Preview} preview
 */
export function vote(view, { names, details }) {
  const { box, open_votes: open } = details;
  const total = view.votes ?? details.votes;
  /** @param {import("./types.js").Vote} vote */
  const voter = ({ seat, figure, potions }) => {
    const name = box.ghosts[figure]?.name ?? (seat === view.seat ? "Du" : names[seat ?? 0]);
    if (!potions.length) return name;
    return `${name} mit ${potions.length === 1 ? "einem Trank" : `${potions.length} Tränken`}`;
  };
  const sides = CULTS.map((cult) =>
    html(
      "li",
      { class: view.cult === cult ? "me-side won" : "me-side" },
      html(
        "div",
        { class: "drawn-row" },
        icon(stone(SYMBOL_OF[cult])),
        html(
          "span",
          {},
          view.cult === cult ? `${CULT_NAMES[cult]} siegt ` : `${CULT_NAMES[cult]} `,
        ),
        html("strong", {}, String(total[cult])),
      ),
      ...view.shown
        .filter((vote) => vote.cult === cult)
        .map((vote) => html("small", {}, `${voter(vote)} `, html("b", {}, String(vote.count)))),
    ),
  );
  const arrived = view.figures.filter((figure) => figure.at === PLATZ).length;
  const sealed = view.sealed.map((vote) => `${voter(vote)} für ${CULT_NAMES[vote.cult]}`);
  const notes = [
    !isVoting(view) && `Auf dem Platz: ${arrived} von ${box.figures_to_end} Figuren bis zum Ende.`,
    !view.votes && open > 0 && `Noch offene Stimmen: ${open}, dazu die der Tränke.`,
    sealed.length > 0 && `Geheim gewählt: ${sealed.join(", ")}.`,
  ];
  return [
    html("h3", {}, isVoting(view) ? "Die Abstimmung" : "Stimmen auf dem Platz"),
    html("ul", { class: "me-sides" }, ...sides),
    ...notes.map((note) => note && html("small", {}, note)),
  ];
}

/**
 * @param {View} view
 * @param {Preview} preview
 */
export function scores(view, { names, details: { box } }) {
  const ranked = [...view.scores].sort((one, other) => other.total - one.total);
  const rows = ranked.map((score) => {
    const { seat, total } = score;
    const points = new Map(Object.entries(score));
    const best = total === ranked[0]?.total;
    const items = Object.entries(box.score_items).map(([item, name]) =>
      html(
        "div",
        { class: points.get(item) ? null : "nil" },
        html("dt", {}, name),
        html("dd", {}, String(points.get(item))),
      ),
    );
    const words = { label: names[seat] ?? "", hint: best ? "Oberdruide" : "" };
    return html(
      "li",
      { class: best ? "me-side won" : "me-side" },
      html(
        "div",
        { class: "drawn-row" },
        ...worded(icon(figureArt({ id: "", owner: seat }, box)), words),
        html("strong", {}, String(total), html("span", { class: "sr-only" }, " Punkte")),
      ),
      html("dl", { class: "me-items" }, ...items),
    );
  });
  return rows.length ? [html("h3", {}, "Die Wertung"), html("ol", {}, ...rows)] : [];
}
