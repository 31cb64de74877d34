// Merlins Erben on the web page, drawn from the components that the server sends.

import { tumble } from "../../page/drawing/dice.js";
import { fill, html, svg } from "../../page/drawing/elements.js";
import { Frame } from "../../page/drawing/frame.js";
import { table } from "../../page/drawing/table.js";
import { shownDice } from "./answers.js";
import { Asking } from "./asking.js";
import { cards } from "./cards.js";
import { Figures } from "./figures.js";
import { isVoting, scores, vote } from "./finale.js";
import { hand, handStrip, held } from "./hand.js";
import { Layout, PLATZ } from "./layout.js";
import { ghosts, legend, players } from "./lists.js";
import { Marks } from "./marks.js";
import { isBlow, newsOf, outlook, trails } from "./news.js";
import { clearing, corners } from "./scenery.js";

export { guide } from "./guide.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Preview} Preview */

/** @type {import("../../page/drawing.js").Create} */
export function create(root, host) {
  return table(root, host, "druiden", (_, preview, host) => new Painter(preview.details.box, host));
}

/**
 * All that a preview's votes and prospects depend on.
 * @param {import("./types.js").View} view
 */
function stakes({ seat, hand, figures, hand_sizes }) {
  const counted = figures.filter(
    ({ owner, at }) => at === PLATZ || (seat !== null && owner === seat),
  );
  return JSON.stringify([
    hand.map(({ id }) => id),
    counted.map(({ id, owner, at }) => [id, owner, at === PLATZ]),
    hand_sizes.map((size) => size === null),
  ]);
}

/**
 * Cards count as new until the hand changes again.
 * @param {import("./types.js").View} view
 * @param {import("./types.js").View} [before]
 */
function withFresh(view, before = view) {
  const fresh = view.hand.map(({ id }) => id).filter((id) => held(view, id) > held(before, id));
  const unchanged = !fresh.length && view.hand.length === before.hand.length;
  return { ...view, fresh: unchanged ? (before.fresh ?? []) : fresh };
}

class Painter {
  #corners = svg("g");
  #trails = svg("g");
  #strip = html("div", { class: "drawn-strip me-strip" });
  #scores = html("div", { class: "drawn-panel" });
  #vote = html("div", { class: "drawn-panel me-stack" });
  #hand = html("div", { class: "drawn-panel me-stack me-hand" });
  #players = html("ul", { class: "drawn-panel", "aria-label": "Spieler" });
  #ghosts = html("div", { class: "drawn-panel" });
  #summary = html("p", { class: "sr-only" });
  #stakes = "";
  /** @type {import("./types.js").View | undefined} As drawn, with its `fresh` cards. */
  #view;
  /** @type {readonly (string | null)[]} */
  #names = [];

  /**
   * @param {import("./types.js").Box} box
   * @param {import("../../page/drawing.js").Host} host
   */
  constructor(box, host) {
    const layout = new Layout(box);
    const marks = new Marks(layout, box);
    this.host = host;
    this.figures = new Figures(layout, box);
    this.asking = new Asking(marks, (line) => host.act(line));
    const board = svg(
      "svg",
      {
        class: "drawn-board",
        viewBox: "-500 -500 1000 1000",
        role: "img",
        "aria-label": "Der Steinkreis. Wo die Figuren stehen, sagt die Liste der Spieler.",
      },
      clearing(layout, box),
      this.#trails,
      marks.under,
      this.#corners,
      this.figures.element,
      this.figures.names,
      marks.above,
    );
    const panels = [this.#scores, this.#hand, this.#players, this.#vote, this.#ghosts];
    this.frame = new Frame(
      board,
      this.asking.prompt.element,
      [...panels, legend(box), this.#summary],
      this.#strip,
    );
  }

  isBlow = isBlow;

  /**
   * @param {import("../../page/drawing.js").GameEvent[]} events
   * @param {State} state
   * @param {Preview} preview
   */
  recall(events, { view, you }, preview) {
    // The viewer's own moves need no reminder, unless they are looking back.
    const others = events.filter(({ seat }) => preview.replay || seat !== you);
    fill(this.#trails, ...trails(others, this.figures.layout));
    return [...newsOf(others, you, preview), ...outlook(view, preview.details.box)];
  }

  /**
   * @param {State} state
   * @param {Preview} preview
   */
  draw(state, preview) {
    const view = (this.#view = withFresh(state.view, this.#view));
    const { pflanze, sonne, mond } = view.decks;
    const { box } = preview.details;
    this.#names = preview.names;
    this.figures.draw(view);
    fill(this.#corners, ...corners(view, box));
    fill(this.#scores, ...scores(view, preview));
    fill(this.#vote, ...vote(view, preview));
    fill(this.#hand, ...hand(view, preview));
    fill(this.#strip, ...handStrip(view, box));
    this.host.describe(view.hand_sizes.map((count) => (count === null ? null : cards(count))));
    fill(this.#players, ...players(state, preview));
    fill(this.#ghosts, ...ghosts(view, preview));
    (isVoting(view) ? this.#scores : this.#players).after(this.#vote);
    this.#summary.textContent =
      `Runde ${view.turn.round} von ${box.last_round}. ` +
      `Karten in den Stapeln: Pflanzen ${pflanze}, Sonne ${sonne}, Mond ${mond}.`;

    // A preview comes by itself only for a seat that is to act.
    const before = this.#stakes;
    this.#stakes = stakes(view);
    const outdated = preview.seq < state.seq && !preview.replay && !state.legal.length;
    if (outdated && before !== this.#stakes) this.host.ask();
  }

  /**
   * @param {State} state
   * @param {Preview | null} preview
   * @param {string} [advised]
   */
  ask(state, preview, advised) {
    if (preview) this.asking.begin(this.#view ?? state.view, preview, advised);
    else this.asking.wait(state, this.#names);
  }

  /**
   * @param {import("../../page/drawing.js").GameEvent} event
   * @param {import("../../page/drawing/motion.js").Motion} motion
   */
  async animate(event, motion) {
    if (event.type === "rolled") {
      await tumble(fill(this.asking.prompt.dice, ...shownDice(event.dice, event.seat)), motion);
    } else if (event.type === "lapsed") {
      await motion.pause(500);
    } else {
      await this.figures.animate(event, motion);
    }
  }
}
