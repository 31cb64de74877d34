// Names, each of which opens its profile.

import { profileLink } from "../links.js";
import { h } from "./dom.js";

/** The talker of what an operator says. */
export const OPERATORS = "Spielleitung";

/** Bots, and people whose name has been erased, have other signs in theirs. */
const OF_A_PERSON = /^[\p{L}\d]+$/u;
const LIST = new Intl.ListFormat("de");

/**
 * @param {string} name
 * @param {...import("./dom.js").Child} content In place of the name.
 */
export function person(name, ...content) {
  const shown = content.length ? content : name;
  if (!OF_A_PERSON.test(name)) return h("span", { class: "person" }, shown);
  return h("a", { class: "person", href: profileLink(name), "data-person": name }, shown);
}

/**
 * "Anna, Bert und Cora".
 * @param {string[]} names
 */
export const people = (names) =>
  LIST.formatToParts(names).map(({ type, value }) => (type === "element" ? person(value) : value));
