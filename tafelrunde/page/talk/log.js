// All that the server has told: the narration, and the answers to typed commands.

import { h } from "../ui/dom.js";
import { scroller } from "./scroller.js";

/** @import { Client } from "../server/client.js" */
/** @import { Line } from "../server/lines.js" */

const KEPT_LINES = 400;
const TWO_COLUMNS = /^ {2}(\S.*?) {2,}(\S.*)/;

/** @param {Client} client */
export function textLog(client) {
  const { element, change, scrollToEnd } = scroller("log", "Verlauf");

  /** @param {HTMLElement[]} lines */
  const append = (lines) =>
    change(() => {
      element.append(...lines);
      while (element.childElementCount > KEPT_LINES) element.firstChild?.remove();
    });

  client.on("text", (lines) => append(lines.filter(({ text }) => text.trim()).map(paragraph)));
  return {
    element,
    scrollToEnd,
    /** @param {string} line What the player has typed. */
    echo: (line) => append([h("p", { class: "typed" }, line)]),
  };
}

/** @param {Line} line */
function paragraph({ text, tone }) {
  const [, term, meaning] = TWO_COLUMNS.exec(text) ?? [];
  if (term) return h("p", {}, h("code", {}, term), " ", meaning);
  return h("p", { class: tone }, text);
}
