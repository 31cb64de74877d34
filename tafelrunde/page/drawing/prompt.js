// The panel beside a board: the dice, the question, and a button for each answer.
// A board's own targets are for pointers alone, so everything must be possible from here.

import { fill, html } from "./elements.js";

/** @typedef {import("./elements.js").Child} Child */

export class Prompt {
  dice = html("div", { class: "drawn-dice" });
  #question = html("h3");
  #answers = html("div", { class: "drawn-answers" });
  element = html(
    "div",
    {
      class: "drawn-panel drawn-prompt",
      tabindex: -1,
      role: "group",
      "aria-label": "Würfel und Auswahl",
    },
    html("div", { class: "drawn-prompt-head" }, this.dice, this.#question),
    this.#answers,
  );

  /**
   * Says what the table waits for, and takes all buttons away.
   * @param {string} text
   * @param {Child[]} dice
   */
  tell(text, dice) {
    // A focused button that vanishes would throw the keyboard back to the top of the page.
    if (this.#hasFocus()) this.element.focus({ preventScroll: true });
    this.element.classList.remove("asking");
    this.#question.textContent = text.replace(/ (?=\d)/g, "\u00a0");
    fill(this.dice, ...dice);
    fill(this.#answers);
  }

  /**
   * Whoever has answered the last question here finds the focus on the first answer to this one,
   * or on the button that is `data-preferred`.
   * @param {string} question
   * @param {Child[]} dice
   * @param {Child[]} answers
   */
  ask(question, dice, answers) {
    this.tell(question, dice);
    this.element.classList.add("asking");
    fill(this.#answers, ...answers).scrollTop = 0;
    /** @type {HTMLElement | null} */
    const first =
      this.element.querySelector("[data-preferred]") ?? this.element.querySelector("[data-choice]");
    first?.setAttribute("aria-description", question);
    if (this.#hasFocus()) first?.focus({ preventScroll: true });
  }

  #hasFocus() {
    return this.element.contains(document.activeElement);
  }
}

/**
 * The look of an answer: a picture, a label, and what it would do.
 * @param {Child} picture
 * @param {{label: string, hint: string}} words
 */
export function worded(picture, { label, hint }) {
  const text = html("span", {}, html("b", {}, label), " ", hint && html("small", {}, hint));
  return [picture, text];
}

/**
 * @param {Child} picture
 * @param {{label: string, hint: string}} words
 */
export function answerButton(picture, words) {
  return html("button", { type: "button", class: "drawn-answer" }, ...worded(picture, words));
}

/**
 * Marks the controls of the line that a tip names.
 * @param {Element[]} controls
 */
export function markAdvised(...controls) {
  for (const control of controls) {
    control.classList.add("advised");
    if (control instanceof HTMLButtonElement) control.dataset.preferred = "";
  }
}

/**
 * An item of the list of players.
 * @param {number} seat
 * @param {readonly number[]} turn
 * @param {Child[]} content
 */
export function playerRow(seat, turn, ...content) {
  const marks = { "data-seat": seat, "aria-current": turn.includes(seat) && "true" };
  return html("li", { class: "drawn-row drawn-player", ...marks }, ...content);
}

/** @param {Child[]} dice */
export function rollButton(...dice) {
  return html("button", { type: "button", class: "drawn-roll primary" }, ...dice, "Würfeln");
}

/**
 * Who is to act, for a viewer who has no question to answer.
 * @param {import("../drawing.js").State} state
 * @param {readonly (string | null)[]} names
 */
export function waitingFor({ phase, turn, you, legal, paused }, names) {
  if (phase === "over") return "Das Spiel ist aus.";
  if (paused) return "Pause.";
  if (legal.length) return "Du bist dran.";
  const actors = turn.map((seat) => (seat === you ? "du" : (names[seat] ?? "")));
  if (actors.length > 1) return `Am Zug: ${new Intl.ListFormat("de").format(actors)}.`;
  return turn[0] === you ? "Du bist am Zug." : `${actors[0]} ist am Zug.`;
}
