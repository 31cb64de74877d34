// How a drawing is laid out: the board, and beside or below it the news, the prompt and the rest.
// On a phone the rest is a sheet, which a button opens.

import { fill, html } from "./elements.js";

/** @typedef {import("./elements.js").Child} Child */

/**
 * A short sentence on what has happened. One that is `grave` concerns the viewer, and comes first.
 * @typedef {{text: string, grave?: boolean}} News
 */

export class Frame {
  #news = html("span", { class: "drawn-news" });
  #allNews = html("div", { class: "drawn-panel drawn-all-news" });
  #tip = html("p", { class: "drawn-tip", role: "status" });
  #opener = html("button", { type: "button", class: "drawn-opener", "aria-expanded": "false" });
  #sheet;

  /**
   * @param {Element} board
   * @param {Element} prompt
   * @param {Element[]} panels The rest.
   * @param {Element} [strip] What of the rest must always be in sight, in one row.
   */
  constructor(board, prompt, panels, strip) {
    const close = html(
      "button",
      { type: "button", class: "drawn-closer primary" },
      "Zurück zum Brett",
    );
    const marks = { class: "drawn-rest", role: "group", "aria-label": "Übersicht", tabindex: 0 };
    this.#sheet = html(
      "div",
      { class: "drawn-sheet" },
      html("div", marks, this.#allNews, ...panels),
      close,
    );
    fill(this.#opener, this.#news, html("b", {}, "Übersicht"));
    this.#opener.addEventListener("click", () => this.setOpen(true));
    strip?.addEventListener("click", () => this.setOpen(true));
    close.addEventListener("click", () => this.setOpen(false));
    const side = html(
      "div",
      { class: "drawn-side" },
      this.#opener,
      this.#tip,
      prompt,
      strip,
      this.#sheet,
    );
    this.parts = [board, side];
  }

  /** @param {boolean} open */
  setOpen(open) {
    const hadFocus = this.#sheet.contains(document.activeElement);
    this.#sheet.classList.toggle("open", open);
    this.#opener.ariaExpanded = `${open}`;
    if (open) /** @type {HTMLElement} */ (this.#sheet.lastChild).focus();
    else if (hadFocus && this.#opener.offsetParent) this.#opener.focus();
  }

  /** @param {News[]} news The oldest first. */
  recall(news) {
    /** @param {"span" | "li"} tag @param {News[]} some */
    const lines = (tag, some) =>
      some.map(({ text, grave }) => html(tag, { class: grave && "grave" }, `${text} `));
    const latestFirst = news.toReversed();
    const urgentFirst = latestFirst.toSorted(
      (one, other) => Number(!one.grave) - Number(!other.grave),
    );
    fill(this.#news, ...lines("span", urgentFirst));
    fill(
      this.#allNews,
      ...(news.length
        ? [html("h3", {}, "Zuletzt"), html("ul", {}, ...lines("li", urgentFirst))]
        : []),
    );
  }

  /** @param {string} reason Why the marked move is good. Empty once it is no longer marked. */
  advise(reason) {
    this.#tip.textContent = reason && `Tipp: ${reason}`;
  }
}
