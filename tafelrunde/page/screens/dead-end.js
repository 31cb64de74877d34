// For a link that leads nowhere.

import { HALL } from "../links.js";
import { h } from "../ui/dom.js";
import { linkButton, row } from "../ui/parts.js";

/**
 * @param {string} cause
 * @param {HTMLElement} [way] The best way on, if that is not the hall.
 */
export const deadEnd = (cause, way = linkButton("Zur Halle", HALL, "primary")) =>
  h(
    "div",
    { class: "panel dead-end" },
    h("h1", {}, "Hier geht es nicht weiter"),
    h("p", { role: "alert" }, cause),
    row(way),
  );
