// The links to the operator's texts. They open beside the page, so that no game is interrupted.

import { h } from "./dom.js";
import { note } from "./parts.js";

/** @import { Me } from "../server/http.js" */

const TITLES = {
  imprint: "Impressum",
  privacy: "Datenschutz",
  rules: "Hausordnung",
  news: "Neuigkeiten",
};

/** @param {Me["texts"][number]} kind */
const link = (kind) => h("a", { href: TITLES[kind].toLowerCase(), target: "_blank" }, TITLES[kind]);

/** @param {Me} me */
export const smallPrint = ({ texts, contact }) =>
  (texts.length > 0 || contact) &&
  h(
    "nav",
    { class: "small-print", "aria-label": "Über diesen Server" },
    texts.map(link),
    contact && h("span", {}, `Kontakt: ${contact}`),
  );

/**
 * Points someone who makes an account to the privacy notice and the house rules.
 * @param {Me} me
 */
export function accountTerms({ texts }) {
  const [first, second] = texts.filter((kind) => kind === "privacy" || kind === "rules").map(link);
  return (
    first && note("Was für ein Konto gilt, steht unter ", first, second && [" und ", second], ".")
  );
}
