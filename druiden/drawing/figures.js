// The figures on the board, and how events move them.

import { fill, svg } from "../../page/drawing/elements.js";
import { placed } from "../../page/drawing/motion.js";
import { figureArt } from "./art.js";
import { deal, present } from "./dealing.js";
import { DECKS } from "./layout.js";
import { isResting } from "./lists.js";
import { label } from "./targets.js";

/** @typedef {import("../../page/drawing/elements.js").Point} Point */
/** @typedef {import("../../page/drawing/motion.js").Motion} Motion */

export class Figures {
  element = svg("g");
  names = svg("g");
  /** @type {Map<string, {shape: SVGElement, point: Point}>} */
  #standing = new Map();
  /** @type {number | null} */
  #viewer = null;

  /**
   * @param {import("./layout.js").Layout} layout
   * @param {import("./types.js").Box} box
   */
  constructor(layout, box) {
    this.layout = layout;
    this.box = box;
  }

  /** @param {import("./types.js").View} view */
  draw(view) {
    this.#viewer = view.seat;
    this.layout.seatArrivals(view.figures);
    this.#standing.clear();
    fill(this.element);
    for (const figure of view.figures) {
      const stand = this.layout.stand(figure, view.figures);
      if (stand) this.#set(figure, stand, stand.scale, isResting(figure, view));
    }
    fill(this.names, ...view.figures.map((figure) => this.#name(figure, view.figures)));
  }

  /**
   * A ghost on the rings bears its name. Of two on one field, the second has it a row higher.
   * @param {import("./types.js").Figure} figure
   * @param {readonly import("./types.js").Figure[]} all
   */
  #name(figure, all) {
    const [ghost, field] = [this.box.ghosts[figure.id], this.layout.fields.get(figure.at)];
    const row = all.filter(({ at, kind }) => at === figure.at && kind === "ghost").indexOf(figure);
    return (
      ghost &&
      field &&
      label(ghost.name, { x: field.x, y: field.y - 56 - 32 * row }, { class: "me-tag name" })
    );
  }

  /**
   * @param {{id: string, owner: number | null}} figure
   * @param {Point} point
   */
  #set(figure, point, scale = 1, resting = false) {
    const shape = this.element.appendChild(figureArt(figure, this.box, resting));
    shape.style.transform = placed(point, scale);
    this.#standing.get(figure.id)?.shape.remove();
    this.#standing.set(figure.id, { shape, point });
    return shape;
  }

  /**
   * @param {import("../../page/drawing.js").GameEvent} event
   * @param {Motion} motion
   */
  async animate(event, motion) {
    const { layout } = this;
    const druid = `d${(event.seat ?? 0) + 1}`;
    switch (event.type) {
      case "entered":
      case "summoned":
        return this.#appear(event.ghost ?? druid, event.seat, layout.field(event.field), motion);
      case "gained":
        return this.#appear(event.ghost, event.seat, this.#point(event.ghost), motion);
      case "moved":
      case "relocated":
        return this.#move(event.figure ?? event.ghost, layout.field(event.target), motion);
      case "arrived":
        return this.#move(event.figure, layout.place(event.count - 1), motion);
      case "swapped":
        await Promise.all(
          [0, 1].map((i) => this.#move(event.figures[i], layout.field(event.fields[i]), motion)),
        );
        return;
      case "banished": {
        const gone = { transform: placed(this.#point(event.ghost), 2.2), opacity: 0 };
        return motion.play(this.#standing.get(event.ghost)?.shape, [gone], 450);
      }
      case "drew":
        if (event.count && event.seat !== this.#viewer)
          await deal(this.element, event.deck, this.#point(druid), motion);
        return;
      case "cards_drawn":
      case "cards_taken":
        if (event.seat === this.#viewer)
          await present(this.element, this.box, event.cards, DECKS[event.deck], motion);
        return;
    }
  }

  /** @param {string} id */
  #point(id) {
    return this.#standing.get(id)?.point ?? { x: 0, y: 0 };
  }

  /**
   * @param {string} id
   * @param {number | null} owner
   * @param {Point} point
   * @param {Motion} motion
   */
  #appear(id, owner, point, motion) {
    const frames = [
      { transform: placed(point, 2.2), opacity: 0 },
      { transform: placed(point), opacity: 1 },
    ];
    return motion.play(this.#set({ id, owner }, point), frames, 400);
  }

  /**
   * @param {string} id
   * @param {Point} target
   * @param {Motion} motion
   */
  async #move(id, target, motion) {
    const figure = this.#standing.get(id);
    if (!figure) return;
    if (this.box.ghosts[id]) fill(this.names); // they would stay behind
    const origin = figure.point;
    figure.point = target;
    const distance = Math.hypot(target.x - origin.x, target.y - origin.y);
    await motion.hop(figure.shape, [origin, target], 300 + distance / 2.5);
  }
}
