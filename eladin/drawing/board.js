// Eladin on the web page.

import { die, pips, tumble } from "../../page/drawing/dice.js";
import { choice, fill, html, icon, svg } from "../../page/drawing/elements.js";
import { Frame } from "../../page/drawing/frame.js";
import { placed } from "../../page/drawing/motion.js";
import { markAdvised, Prompt, rollButton, waitingFor } from "../../page/drawing/prompt.js";
import { table } from "../../page/drawing/table.js";
import { GOAL, HOUSE, Layout } from "./layout.js";
import { offerMoves } from "./moves.js";
import { newsOf, trails } from "./news.js";
import { piece } from "./pieces.js";
import { players } from "./players.js";
import { homes, track } from "./scenery.js";

export { guide } from "./guide.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Preview} Preview */

const MILLISECONDS_A_FIELD = 95;

/** @type {import("../../page/drawing.js").Create} */
export function create(root, host) {
  return table(
    root,
    host,
    "eladin",
    (state, _, host) => new Painter(new Layout(state.you ?? 0), host),
  );
}

class Painter {
  #homes = svg("g");
  #trails = svg("g");
  #ways = svg("g");
  #die = svg("g");
  #pieces = svg("g");
  #marks = svg("g");
  #prompt = new Prompt();
  #players = html("ul", { class: "drawn-panel", "aria-label": "Spieler" });
  /** @type {Map<string, SVGElement>} By seat and number. */
  #pieceAt = new Map();
  /** @type {readonly (string | null)[]} */
  #names = [];

  /**
   * @param {Layout} layout
   * @param {import("../../page/drawing.js").Host} host
   */
  constructor(layout, host) {
    this.layout = layout;
    this.host = host;
    const board = svg(
      "svg",
      {
        class: "drawn-board",
        viewBox: "-585 -585 1170 1170",
        role: "img",
        "aria-label": "Das Brett von Eladin. Wo die Figuren stehen, sagt die Liste der Spieler.",
      },
      track(layout),
      this.#homes,
      this.#trails,
      this.#ways,
      this.#die,
      this.#pieces,
      this.#marks,
    );
    this.frame = new Frame(board, this.#prompt.element, [this.#players]);
  }

  /**
   * @param {State} state
   * @param {Preview} preview
   */
  draw(state, preview) {
    const { view } = state;
    this.#names = preview.names;
    this.#pieceAt.clear();
    view.pieces.forEach((team, seat) =>
      team?.forEach((position, index) => {
        const number = index + 1;
        const shape = piece(view.races[seat], seat === state.you ? number : undefined);
        shape.dataset.seat = String(seat);
        shape.style.transform = placed(this.layout.point(seat, position, number));
        this.#pieceAt.set(`${seat} ${number}`, shape);
      }),
    );
    fill(this.#homes, ...homes(this.layout, state, preview));
    fill(this.#pieces, ...this.#pieceAt.values());
    fill(this.#die, rolled(view.last_roll, view.last_roller));
    fill(this.#players, ...players(state, preview));
    this.host.describe(
      view.pieces.map((team) => team && `${team.filter((at) => at >= GOAL).length} im Ziel`),
    );
  }

  /**
   * @param {import("../../page/drawing.js").GameEvent[]} events
   * @param {State} state
   * @param {Preview} preview
   */
  recall(events, state, preview) {
    // The viewer's own moves need no reminder, unless they are looking back.
    const others = events.filter(({ seat }) => preview.replay || seat !== state.you);
    fill(this.#trails, ...trails(others, this.layout));
    return newsOf(others, state.you, preview.names);
  }

  /** @param {import("../../page/drawing.js").GameEvent} event */
  isBlow({ type }) {
    return type === "captured";
  }

  /**
   * @param {State} state
   * @param {Preview | null} preview
   * @param {string} [advised]
   */
  ask(state, preview, advised) {
    const { view, you } = state;
    const lastRoll = [view.last_roll !== null && shown(view.last_roll, view.last_roller)];
    const first = preview?.choices[0];
    fill(this.#ways);
    fill(this.#marks);
    if (!preview || !first || you === null) {
      const winner = view.winner === you ? "Du hast" : `${this.#names[view.winner ?? 0]} hat`;
      const text = view.winner === null ? waitingFor(state, this.#names) : `${winner} gewonnen!`;
      this.#prompt.tell(text, lastRoll);
    } else if (first.effect) {
      const act = (/** @type {string} */ line) => this.host.act(line);
      const offer = offerMoves(preview.choices, this.layout, you, view.races[you], act, advised);
      this.#prompt.ask(preview.question, lastRoll, offer.buttons);
      this.#ways.dataset.seat = this.#marks.dataset.seat = String(you);
      fill(this.#ways, ...offer.ways, ...offer.rings);
      fill(this.#marks, ...offer.landings);
    } else {
      const roll = () => this.host.act(first.line);
      const button = rollButton(icon(die(...pips(view.last_roll ?? 6))));
      if (advised) markAdvised(button);
      this.#prompt.ask(preview.question, [choice(button, roll)], []);
      const ring = svg("circle", { class: "el-ring drawn-pulse", r: 66 });
      const hit = svg("circle", { class: "drawn-hit", r: 110 });
      fill(this.#marks, choice(svg("g", { class: "drawn-roll" }, ring, hit), roll));
    }
  }

  /**
   * @param {import("../../page/drawing.js").GameEvent} event
   * @param {import("../../page/drawing/motion.js").Motion} motion
   */
  async animate(event, motion) {
    const seat = event.seat ?? 0;
    if (event.type === "rolled") {
      fill(this.#die, rolled(event.value, seat));
      fill(this.#prompt.dice, shown(event.value, seat));
      await Promise.all([tumble(this.#die, motion), tumble(this.#prompt.dice, motion)]);
    } else if (event.type === "no_move") {
      await motion.pause(250);
    } else if (event.type === "moved") {
      const { piece, origin, target } = event;
      const path = this.layout.path(seat, { piece, origin, target });
      const duration = 150 + MILLISECONDS_A_FIELD * path.length;
      await motion.hop(this.#pieceAt.get(`${seat} ${piece}`), path, duration);
    } else if (event.type === "captured") {
      const { victim, piece, origin } = event;
      const from = this.layout.point(victim, origin);
      const flight = [
        { transform: `${placed(from)} rotate(0)` },
        { transform: `${placed({ x: from.x, y: from.y - 60 }, 1.7)} rotate(40deg)`, offset: 0.3 },
        { transform: `${placed(this.layout.point(victim, HOUSE, piece))} rotate(720deg)` },
      ];
      await motion.play(this.#pieceAt.get(`${victim} ${piece}`), flight, 650);
    }
  }
}

/**
 * The die in the colour of whoever has rolled it.
 * @param {number | null} value
 * @param {number | null} seat
 */
function rolled(value, seat) {
  return svg("g", { "data-seat": seat }, die(...pips(value ?? 6)));
}

/**
 * @param {number} value
 * @param {number | null} seat
 */
function shown(value, seat) {
  const picture = icon(rolled(value, seat));
  return html("span", { role: "img", "aria-label": `Letzter Wurf: ${value}` }, picture);
}
