// Building elements. Strings only ever become text nodes, so nothing that players type is markup.

/** @typedef {Node | string | false | null | undefined | Children} Child */
/** @typedef {{[index: number]: Child, flat: Function}} Children An array of them. */
/** @typedef {string | number | boolean | undefined | ((event: any) => unknown)} Attribute */

/**
 * An attribute `onNAME` is a listener. `true` sets an attribute empty, and `false` leaves it out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) =>
  /** @type {(Node | string)[]} */ (
    /** @type {unknown[]} */ (children).flat(Infinity).filter(Boolean)
  );

/**
 * The address of one of the page's files, in this release.
 * @param {string} path From the page's folder.
 */
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Loads a style sheet, once.
 * @param {URL | string} url
 */
export function linkStyles(url) {
  const href = String(url);
  const load = (/** @type {any} */ onload, /** @type {any} */ onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  if (!sheets.has(href)) sheets.set(href, new Promise(load));
  return sheets.get(href);
}

/**
 * Replaces the children. The keyboard's focus moves on to the control of the same name, if there
 * is one, and otherwise stays close by.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(children));
  if (!focused || focused === document.activeElement) return;
  /** @type {HTMLElement[]} */
  const controls = Array.from(parent.querySelectorAll("a, button:enabled, input, select"));
  const heir = controls.find((control) => nameOf(control) === nameOf(focused));
  if (!heir) parent.tabIndex = -1;
  (heir ?? parent).focus({ preventScroll: true });
}

/** @param {Element} control */
const nameOf = (control) =>
  control.getAttribute("name") ?? control.getAttribute("aria-label") ?? control.textContent;

/**
 * A listener for `submit` that gets the form's fields, and keeps the browser on the page.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} use
 * @returns {(event: SubmitEvent) => void}
 */
export const submitted = (use) => (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  use(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), form);
};
