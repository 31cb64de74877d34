// Small pieces that several screens use.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

const SEAT_COLOURS = 5;

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {"primary" | "quiet"} [look]
 */
export const button = (label, onclick, look) =>
  h("button", { type: "button", class: look, onclick }, label);

/**
 * @param {string} label
 * @param {string} href
 * @param {"primary" | ""} [look]
 */
export const linkButton = (label, href, look = "") =>
  h("a", { href, class: `button ${look}` }, label);

/** @param {...Child} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {string} text */
export const note = (text) => h("p", { class: "muted" }, text);

/**
 * @param {string} title
 * @param {...Child} children
 */
export const panel = (title, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, title), ...children);

/**
 * An item of a list: what it is, a line about it, and what can be done with it.
 * @param {string} title
 * @param {string} about
 * @param {...HTMLElement} controls
 */
export const entry = (title, about, ...controls) =>
  h(
    "li",
    {},
    h("div", {}, h("strong", {}, title), h("span", { class: "muted" }, about)),
    controls.length > 0 && row(...controls),
  );

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {string} name
 * @param {Iterable<string[]>} options Each a value and its label.
 * @param {string} [chosen]
 */
export function select(name, options, chosen) {
  const choices = Array.from(options, ([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", { name }, ...choices);
}

/**
 * Options for `select`, from one number to another.
 * @param {number} least
 * @param {number} most
 */
export const numbers = (least, most, unit = "") =>
  Array.from({ length: most - least + 1 }, (_, at) => [
    `${least + at}`,
    `${least + at} ${unit}`.trim(),
  ]);

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export const checkbox = (label, box) => h("label", { class: "check" }, box, label);

/**
 * Buttons of which one is pressed, at first the first.
 * @param {string} label
 * @param {string[][]} options Each a value and its label.
 * @param {(value: string) => void} choose
 */
export function switcher(label, options, choose) {
  const buttons = options.map(([value, text], index) => {
    const onclick = () => {
      buttons.forEach((other, at) => other.setAttribute("aria-pressed", String(at === index)));
      choose(value);
    };
    return h("button", { type: "button", "aria-pressed": String(index === 0), onclick }, text);
  });
  return h("div", { class: "switcher", role: "group", "aria-label": label }, ...buttons);
}

/**
 * A shield in the seat's colour, with the initial of a name. Bots go by what follows "Bot-".
 * @param {string} name
 * @param {number} seat
 */
export function crest(name, seat) {
  const initial = name.slice(name.indexOf("-") + 1)[0];
  const shield = h("span", { class: "crest", "aria-hidden": "true" }, initial);
  shield.style.setProperty("--seat", `var(--seat-${seat % SEAT_COLOURS})`);
  return shield;
}

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {HTMLTableRowElement[]} rows
 */
export function table(caption, headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  const head = h("thead", {}, h("tr", {}, ...cells));
  return h("table", {}, h("caption", {}, caption), head, h("tbody", {}, ...rows));
}

/** @param {...(string | number | null)} values */
export const tableRow = (...values) =>
  h("tr", {}, ...values.map((value) => h("td", {}, String(value ?? "–"))));
