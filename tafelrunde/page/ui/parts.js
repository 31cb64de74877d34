// Small pieces that several screens use.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

const SEAT_COLOURS = 5;

/**
 * A button that ignores further taps until what it has begun is done.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {"primary" | "quiet"} [look]
 */
export function button(label, onclick, look) {
  let busy = false;

  /** @param {MouseEvent} event */
  async function once({ detail }) {
    // The second click of a double click may also hit a button that has just appeared.
    if (busy || detail > 1) return;
    busy = true;
    try {
      await onclick();
    } finally {
      busy = false;
    }
  }

  return h("button", { type: "button", class: look, onclick: once }, label);
}

/**
 * @param {string} label
 * @param {string} href
 * @param {"primary" | "quiet" | ""} [look]
 */
export const linkButton = (label, href, look = "") =>
  h("a", { href, class: `button ${look}` }, label);

/** @param {...Child} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {...Child} words */
export const note = (...words) => h("p", { class: "muted" }, words);

/**
 * @param {string} title
 * @param {...Child} children
 */
export const panel = (title, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, title), ...children);

/**
 * An item of a list: what it is, a line about it, and what can be done with it.
 * @param {Child} title
 * @param {Child} about
 * @param {...Child} controls
 */
export const entry = (title, about, ...controls) =>
  h(
    "li",
    {},
    h("div", {}, h("strong", {}, title), h("span", { class: "muted" }, about)),
    controls.some(Boolean) && row(...controls),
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
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {string[][]} options Each a value and its label.
 * @param {(value: string) => void} choose
 * @param {string} [chosen]
 */
export function switcher(label, options, choose, chosen = options[0][0]) {
  const buttons = options.map(([value, text], index) => {
    const onclick = () => {
      buttons.forEach((other, at) => other.setAttribute("aria-pressed", String(at === index)));
      choose(value);
    };
    return h("button", { type: "button", "aria-pressed": String(value === chosen), onclick }, text);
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
  return seatColour(h("span", { class: "crest", "aria-hidden": "true" }, initial), seat);
}

/**
 * Gives an element a seat's colour, as `--seat`.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {number} seat
 */
export function seatColour(element, seat) {
  element.style.setProperty("--seat", `var(--seat-${seat % SEAT_COLOURS})`);
  return element;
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

/** @param {...(Child | number)} values */
export const tableRow = (...values) =>
  h(
    "tr",
    {},
    values.map((value) =>
      h(
        "td",
        {},
        typeof value === "number"
          ? value.toLocaleString("de", { useGrouping: false })
          : (value ?? "–"),
      ),
    ),
  );

/** @param {(string[] | false)[]} rows Each a term and its value. */
export const terms = (rows) =>
  h(
    "dl",
    { class: "pair" },
    rows.map(
      (row) => row && h("div", {}, h("dt", { class: "muted" }, row[0]), h("dd", {}, row[1])),
    ),
  );

/**
 * A setting that is on or off.
 * @param {string} label
 * @param {boolean} checked
 * @param {(wanted: boolean) => unknown} change Gives false if the change was refused.
 */
export function toggle(label, checked, change) {
  const box = h("input", { type: "checkbox", role: "switch", name: label, checked });
  box.addEventListener("change", async () => {
    if ((await change(box.checked)) === false) box.checked = !box.checked;
  });
  return checkbox(label, box);
}
