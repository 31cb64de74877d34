// Laying a question's options onto the board.

import { choice, fill, lightTogether, svg } from "../../page/drawing/elements.js";
import { markAdvised } from "../../page/drawing/prompt.js";
import { diceFor } from "./taps.js";
import { fieldDice, fieldMark, fieldTag, figureMark, veil } from "./targets.js";

/** @typedef {import("./taps.js").Option} Option */
/** @typedef {{option: Option, button: HTMLElement, pick: () => void, advised: boolean}} Answer */

export class Marks {
  /** Lit fields lie under the figures. Their words, and the rings of figures, lie above. */
  under = svg("g");
  above = svg("g");

  /**
   * @param {import("./layout.js").Layout} layout
   * @param {import("./types.js").Box} box
   */
  constructor(layout, box) {
    this.layout = layout;
    this.box = box;
  }

  clear() {
    fill(this.under);
    fill(this.above);
  }

  /**
   * @param {import("./types.js").View} view
   * @param {Answer[]} answers
   * @param {Map<string, () => void>} switches The figures that could be chosen instead, by id.
   */
  offer(view, answers, switches) {
    const switching = view.figures.filter(({ id }) => switches.has(id));
    for (const { option, button, pick, advised } of answers) {
      const { kind, name } = option;
      if (kind === "field") {
        const point = this.layout.field(name);
        const taken = view.figures.some(({ at }) => at === name);
        const mark = fieldMark(option, point, this.box.symbols[name], taken);
        // A tap on such a figure chooses it, which can be undone. Its field keeps its button.
        if (switching.every(({ at }) => at !== name)) choice(mark, pick);
        if (!this.under.hasChildNodes()) this.under.append(veil());
        this.under.append(mark);
        if (option.choice.effect.tag) this.above.append(fieldTag(option.choice.effect, point));
        this.above.append(...fieldDice(diceFor(option, view), point));
        if (advised) markAdvised(mark);
        lightTogether(mark, button);
      } else if (kind === "figure" || kind === "player") {
        const ring = this.ring(view, name, "open");
        if (ring) lightTogether(choice(ring, pick), button);
        if (ring && advised) markAdvised(ring);
      }
    }
    for (const [id, choose] of switches) {
      this.ring(view, id, "other")?.addEventListener("click", choose);
    }
  }

  /**
   * Rings a figure, if it is on the board.
   * @param {import("./types.js").View} view
   * @param {string} id
   * @param {"open" | "chosen" | "other"} role
   */
  ring({ figures }, id, role) {
    const figure = figures.find((figure) => figure.id === id);
    const stand = figure && this.layout.stand(figure, figures);
    const ring = stand && figureMark(stand, role);
    if (ring) this.above.prepend(ring);
    return ring;
  }

  /** @param {string} field */
  ringField(field) {
    this.above.prepend(figureMark({ ...this.layout.field(field), scale: 1 }, "chosen"));
  }
}
