// Leading a player through a question, tap by tap, until a whole line can be sent.

import { choice, html, icon } from "../../page/drawing/elements.js";
import {
  answerButton,
  markAdvised,
  Prompt,
  rollButton,
  waitingFor,
} from "../../page/drawing/prompt.js";
import { arrange, button, shownDice } from "./answers.js";
import { dieArt } from "./art.js";
import { optionsAfter } from "./taps.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Preview} Preview */
/** @typedef {import("./taps.js").Option} Option */

export class Asking {
  prompt = new Prompt();
  /** @type {string[]} The taps of the line that a tip names. */
  #advised = [];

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
   * Puts a question from its start or, for a tip, just before the last tap of the advised line.
   * @param {View} view
   * @param {Preview} preview
   */
  begin(view, preview, advised = "") {
    // A line without taps of its own is chosen by way of a shorter one, with which it begins.
    const leading = preview.choices.filter(
      ({ line, effect }) => effect.ways.length && `${advised} `.startsWith(`${line} `),
    );
    this.#advised =
      (leading.find(({ line }) => line === advised) ?? leading[0])?.effect.ways[0] ?? [];
    this.offer(view, preview, this.#advised.slice(0, -1));
  }

  /** @param {Option} option */
  #isAdvised({ taps }) {
    return taps.every((tap, at) => tap === this.#advised[at]);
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
        const [control, advised] = [
          choice(button(option, view, box), pick),
          this.#isAdvised(option),
        ];
        if (advised) markAdvised(control);
        return { option, pick, advised, button: control };
      });
    const mover = options.find(({ kind }) => kind === "field")?.choice.effect.figure;

    this.marks.clear();
    const switches = mover ? this.#switches(view, preview, taps) : new Map();
    this.marks.offer(view, answers, switches);
    this.#ringChosen(view, mover ? [`figure:${mover}`] : taps);

    const cup = rollButton(icon(dieArt({ move: "knick", circle: false, used: false })));
    if (roll && this.#isAdvised(roll)) markAdvised(cup);
    const dice = roll
      ? [choice(cup, () => this.#pick(view, preview, roll))]
      : shownDice(view.dice, view.turn.seat);
    const back = taps.length > 0 && this.#back(view, preview, taps);
    const rows = arrange(answers, box);
    // The answers come before the advice, which would otherwise push them out of sight.
    const notes = !taps.length && advice.length > 0 && html("small", {}, advice.join(" "));
    const question = steps[taps.join(" ")]?.question ?? preview.question;
    this.prompt.ask(question, [back, ...dice], [...rows, notes]);
  }

  /**
   * @param {View} view
   * @param {Preview} preview
   * @param {Option} option
   */
  #pick(view, preview, { taps, whole, choice: { line, warning } }) {
    const send = () => this.act(line);
    if (!whole) {
      this.offer(view, preview, taps);
    } else if (!warning) {
      send();
    } else {
      const back = this.#back(view, preview, taps);
      back.dataset.preferred = ""; // so that pressing Enter twice cannot confirm
      const yes = choice(answerButton(null, { label: "Ja, das will ich", hint: "" }), send);
      const answers = [
        html("p", { class: "me-warning", role: "alert" }, warning),
        html("div", { class: "me-confirm" }, yes),
      ];
      this.marks.clear();
      this.#ringChosen(view, taps);
      this.prompt.ask("Willst du das wirklich?", [back], answers);
    }
  }

  /**
   * @param {View} view
   * @param {Preview} preview
   * @param {string[]} taps
   */
  #back(view, preview, taps) {
    const back = html(
      "button",
      { type: "button", class: "drawn-back", "aria-label": "Zurück" },
      "‹",
    );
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
