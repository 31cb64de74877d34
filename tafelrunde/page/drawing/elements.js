// Building HTML and SVG. Strings become text nodes, so a player's name is never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Replaces an element's children. `false`, `null` and `undefined` stand for none.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A picture beside text that says the same. It shows 100 units around the origin.
 * @param {Child[]} shapes
 */
export function icon(...shapes) {
  const attributes = { class: "drawn-icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, ...shapes);
}

/** @typedef {{x: number, y: number}} Point */

/**
 * The value of `transform`, as an attribute.
 * @param {Point} point
 */
export function at({ x, y }, scale = 1) {
  return `translate(${x} ${y}) scale(${scale})`;
}

/**
 * Makes an element a step toward a legal line.
 * @template {Element} E
 * @param {E} element
 * @param {() => void} choose
 */
export function choice(element, choose) {
  element.setAttribute("data-choice", "");
  element.addEventListener("click", (event) => {
    // The second click of a double click would hit whatever has appeared in the first one's place.
    if (/** @type {MouseEvent} */ (event).detail < 2 || element.matches(".drawn-roll")) choose();
  });
  return element;
}

/**
 * While one of these elements is pointed at or has the keyboard's focus, all get the class `lit`.
 * @param {Element[]} elements
 */
export function lightTogether(...elements) {
  for (const element of elements) {
    for (const type of ["pointerenter", "pointerleave", "focus", "blur"]) {
      element.addEventListener(type, () => {
        const lit = type === "pointerenter" || element.matches(":focus-visible");
        for (const other of elements) other.classList.toggle("lit", lit);
      });
    }
  }
}
