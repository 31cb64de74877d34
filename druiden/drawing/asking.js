// Leading a player through a question, tap by tap, until a whole line can be sent.

import { choice, html, icon } from "../../page/drawing/elements.js";
import { answerButton, Prompt, rollButton, waitingFor } from "../../page/drawing/prompt.js";
import { arrange, button, shownDice } from "./answers.js";
import { dieArt } from "./art.js";
import { optionsAfter } from "./taps.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Preview} Preview */
/** @typedef {import("./taps.js").Option} Option */

/**
 * On a phone, the next tap may be wanted where the page is not scrolled to.
 * @param {Element | null} element
 */
function reveal(element) {
  element?.scrollIntoView({ block: "nearest" });
}

export class Asking {
  prompt = new Prompt();

  /**
   * @param {import("./marks.js").Marks} marks
   * @param {(line: string) => void} act
   */
  constructor(marks, act) {
    this.marks = marks;
    this.act = act;
  }

  /**
   * @param {import("./types.js").State} state
   * @param {readonly (string | null)[]} names
   */
  wait(state, names) {
    this.marks.clear();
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
    const answers = options
      .filter((option) => option !== roll)
      .map((option) => {
        const pick = () => this.#pick(view, preview, option);
        return { option, pick, button: choice(button(option, view, box), pick) };
      });
    const mover = options.find(({ kind }) => kind === "field")?.choice.effect.figure;

    this.marks.clear();
    const switches = mover ? this.#switches(view, preview, taps) : new Map();
    const onBoard = this.marks.offer(view, answers, switches);
    this.#ringChosen(view, mover ? [`figure:${mover}`] : taps);

    const cup = () => rollButton(icon(dieArt({ move: "knick", circle: false, used: false })));
    const dice = roll
      ? [choice(cup(), () => this.#pick(view, preview, roll))]
      : shownDice(view.dice, view.turn.seat);
    const back = taps.length > 0 && this.#back(view, preview, taps);
    const rows = arrange(answers, box);
    this.prompt.ask(steps[taps.join(" ")]?.question ?? preview.question, dice, [
      !taps.length && advice.length > 0 && html("small", {}, advice.join(" ")),
      ...(mover ? [back, ...rows] : [...rows, back]),
    ]);
    if (taps.length) reveal(onBoard ? this.marks.above.ownerSVGElement : this.prompt.element);
  }

  /**
   * @param {View} view
   * @param {Preview} preview
   * @param {Option} option
   */
  #pick(view, preview, { taps, whole, choice: { line, warning } }) {
    const send = () => {
      this.act(line);
      reveal(this.marks.above.ownerSVGElement);
    };
    if (!whole) {
      this.offer(view, preview, taps);
    } else if (!warning) {
      send();
    } else {
      const back = this.#back(view, preview, taps);
      back.dataset.preferred = ""; // so that pressing Enter twice cannot confirm
      const yes = choice(answerButton(null, { label: "Ja, das will ich", hint: "" }), send);
      const answers = [
        html("p", { role: "alert" }, warning),
        html("div", { class: "me-pair" }, back, yes),
      ];
      this.marks.clear();
      this.#ringChosen(view, taps);
      this.prompt.ask("Willst du das wirklich?", [], answers);
      reveal(this.prompt.element);
    }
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
   * The figures that the last tap could have chosen instead, each with the way to do so now.
   * @param {View} view
   * @param {Preview} preview
   * @param {string[]} taps
   */
  #switches(view, preview, taps) {
    const siblings = taps.length ? optionsAfter(preview, taps.slice(0, -1)) : [];
    return new Map(
      siblings
        .filter(({ kind, name }) => kind === "figure" && taps.at(-1) !== `figure:${name}`)
        .map((option) => [option.name, () => this.offer(view, preview, option.taps)]),
    );
  }

  /**
   * @param {View} view
   * @param {string[]} taps
   */
  #ringChosen(view, taps) {
    for (const [kind, name = ""] of taps.map((tap) => tap.split(":"))) {
      if (kind === "figure") this.marks.ring(view, name, "chosen");
      if (kind === "field") this.marks.ringField(name);
    }
  }
}
