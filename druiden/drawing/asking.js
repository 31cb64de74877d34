// Leading a player through a question, tap by tap, until a whole line can be sent.

import { choice, fill, html, icon, lightTogether, svg } from "../../page/drawing/elements.js";
import { answerButton, Prompt, rollButton, waitingFor } from "../../page/drawing/prompt.js";
import { arrange, button } from "./answers.js";
import { dieArt, moveName } from "./art.js";
import { optionsAfter } from "./taps.js";
import { fieldMark, fieldTag, figureMark } from "./targets.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Preview} Preview */
/** @typedef {import("./taps.js").Option} Option */

/**
 * @param {readonly import("./types.js").Die[]} dice
 * @param {number | null} seat Whose they are.
 */
export function shownDice(dice, seat) {
  return dice.map((die) => {
    const name = [moveName(die.move), die.circle && "im Kreis", die.used && "(verbraucht)"];
    const label = `Würfel: ${name.filter(Boolean).join(" ")}`;
    const look = { class: die.used ? "me-used" : null, "data-seat": seat };
    return html("span", { ...look, role: "img", "aria-label": label }, icon(dieArt(die)));
  });
}

export class Asking {
  prompt = new Prompt();
  marks = svg("g");

  /**
   * @param {import("./layout.js").Layout} layout
   * @param {(line: string) => void} send
   */
  constructor(layout, send) {
    this.layout = layout;
    this.send = send;
  }

  /**
   * @param {import("./types.js").State} state
   * @param {readonly (string | null)[]} names
   */
  wait(state, names) {
    fill(this.marks);
    this.prompt.tell(waitingFor(state, names), shownDice(state.view.dice, state.view.turn.seat));
  }

  /**
   * Offers what may follow these taps.
   * @param {View} view
   * @param {Preview} preview
   * @param {string[]} taps
   */
  offer(view, preview, taps) {
    const { box, steps, advice } = preview.details;
    const options = optionsAfter(preview, taps);
    const roll = options.find(({ kind, name }) => kind === "word" && name === "wuerfel");
    /** @param {Option} option */
    const pick = (option) => () => this.#pick(view, preview, option);
    const answers = options
      .filter((option) => option !== roll)
      .map((option) => ({ option, button: choice(button(option, view, box), pick(option)) }));

    const marks = answers.map(({ option, button }) => {
      const mark = this.#mark(option, view, box);
      if (mark) lightTogether(mark, button);
      return mark && choice(mark, pick(option));
    });
    const tags = options.map(
      ({ kind, name, choice }) =>
        kind === "field" && fieldTag(choice.effect, this.layout.field(name)),
    );
    fill(this.marks, ...this.#earlier(view, preview, taps, options), ...marks, ...tags);

    const dice = roll
      ? [choice(rollButton(icon(dieArt({ move: "knick", circle: false }))), pick(roll))]
      : shownDice(view.dice, view.turn.seat);
    this.prompt.ask(steps[taps.join(" ")]?.question ?? preview.question, dice, [
      !taps.length && advice.length > 0 && html("small", {}, advice.join(" ")),
      ...arrange(answers, box),
      taps.length > 0 && this.#back(view, preview, taps),
    ]);
    if (!marks.some(Boolean) && taps.length) this.#reveal();
  }

  /**
   * @param {View} view
   * @param {Preview} preview
   * @param {Option} option
   */
  #pick(view, preview, { taps, whole, choice: { line, warning } }) {
    if (!whole) {
      this.offer(view, preview, taps);
    } else if (warning) {
      const yes = answerButton(null, { label: "Ja, das will ich", hint: "" });
      fill(this.marks);
      this.prompt.ask(
        `${warning} Willst du das?`,
        [],
        [
          // The way back comes first, so that pressing Enter twice cannot confirm.
          this.#back(view, preview, taps),
          choice(yes, () => this.send(line)),
        ],
      );
      this.#reveal();
    } else {
      this.send(line);
    }
  }

  #reveal() {
    this.prompt.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {View} view
   * @param {Preview} preview
   * @param {string[]} taps
   */
  #back(view, preview, taps) {
    const back = html("button", { type: "button", class: "quiet" }, "Zurück");
    back.addEventListener("click", () => this.offer(view, preview, taps.slice(0, -1)));
    return back;
  }

  /**
   * @param {Option} option
   * @param {View} view
   * @param {import("./types.js").Box} box
   */
  #mark(option, view, box) {
    const { kind, name } = option;
    if (kind === "figure" || kind === "player") return this.#ring(name, view, "open");
    if (kind !== "field") return null;
    const bare = !box.symbols[name] && view.figures.every(({ at }) => at !== name);
    return fieldMark(option, this.layout.field(name), bare);
  }

  /**
   * @param {string} id
   * @param {View} view
   * @param {"open" | "chosen" | "other"} role
   */
  #ring(id, { figures }, role) {
    const figure = figures.find((figure) => figure.id === id);
    const stand = figure && this.layout.stand(figure, figures);
    return stand ? figureMark(stand, role) : null;
  }

  /**
   * Rings the figure that is about to move, and lets a tap on another choose that one instead.
   * @param {View} view
   * @param {Preview} preview
   * @param {string[]} taps
   * @param {Option[]} options
   */
  #earlier(view, preview, taps, options) {
    const [kind, name] = taps.at(-1)?.split(":") ?? [];
    const mover = options.find((option) => option.kind === "field")?.choice.effect.figure;
    const chosen = kind === "figure" ? name : mover;
    const siblings = kind === "figure" && mover ? optionsAfter(preview, taps.slice(0, -1)) : [];
    const others = siblings
      .filter((option) => option.kind === "figure" && option.name !== name)
      .map((option) => {
        const ring = this.#ring(option.name, view, "other");
        ring?.addEventListener("click", () => this.offer(view, preview, option.taps));
        return ring;
      });
    return [...others, chosen ? this.#ring(chosen, view, "chosen") : null];
  }
}
