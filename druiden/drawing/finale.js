// The vote, from the first figure on the Platz to the count, and the itemised score.

import { html, icon } from "../../page/drawing/elements.js";
import { worded } from "../../page/drawing/prompt.js";
import { CULT_NAMES, figureArt, stone, SYMBOL_OF } from "./art.js";
import { cardName } from "./cards.js";
import { PLATZ } from "./layout.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Preview} Preview */

/** @type {import("./types.js").Cult[]} */
const CULTS = ["sonne", "mond"];

/** @param {number} change */
const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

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
  /**
   * All that has gone into a cult's count, so that the rows add up to it.
   * @param {import("./types.js").Cult} cult
   */
  function rowsOf(cult) {
    const votes = view.shown.filter((vote) => vote.cult === cult);
    const spells = view.vote_spells.filter((spell) => spell.cult === cult);
    const counted = [...votes.map(({ count }) => count), ...spells.map(({ change }) => change)];
    // No count falls below 0, as one might when a struck vote leaves with its player.
    const rest = view.votes ? total[cult] - counted.reduce((sum, count) => sum + count, 0) : 0;
    return [
      ...votes.map((vote) => [voter(vote), `${vote.count}`]),
      ...spells.map(({ seat, spell, change }) => [
        `${cardName(spell, box)} von ${seat === view.seat ? "dir" : names[seat]}`,
        signed(change),
      ]),
      ...(rest ? [["Nach einem Ausstieg", signed(rest)]] : []),
    ];
  }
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
      ...rowsOf(cult).map(([what, count]) => html("small", {}, `${what} `, html("b", {}, count))),
    ),
  );
  const arrived = view.figures.filter((figure) => figure.at === PLATZ).length;
  const sealed = view.sealed.map((vote) => `${voter(vote)} für ${CULT_NAMES[vote.cult]}`);
  const notes = [
    !isVoting(view) && `Auf dem Platz: ${arrived} von ${box.figures_to_end} Figuren bis zum Ende.`,
    !view.votes && open > 0 && `Noch offene Stimmen: ${open}, dazu die der Tränke.`,
    view.tie &&
      `Die erste Wahl endete ${view.tie.sonne} zu ${view.tie.mond}. In der Stichwahl hat jede Figur auf dem Platz eine Stimme.`,
    view.cult && total.sonne === total.mond && "Wieder Gleichstand: Das Los hat entschieden.",
    view.cult &&
      `Die Pflanzen und Tränke ${view.cult === "sonne" ? "des Mondes" : "der Sonne"} sind verfallen.`,
    sealed.length > 0 && `Geheim gewählt: ${sealed.join(", ")}.`,
  ];
  return [
    html(
      "h3",
      {},
      view.tie && view.cult
        ? "Die Stichwahl"
        : isVoting(view)
          ? "Die Abstimmung"
          : "Stimmen auf dem Platz",
    ),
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
