// The player's own page: figures, past games and settings.

import { pastGames } from "../account/past-games.js";
import { settings } from "../account/settings.js";
import { statistics } from "../account/statistics.js";
import { h } from "../ui/dom.js";

/** @import { Screen } from "../router.js" */

/** @type {Screen} */
export function account(context) {
  const { name, guest } = context.client.me;
  context.setTitle("Konto");
  const panels = guest ? [settings] : [pastGames, statistics, settings];
  return h(
    "div",
    { class: "screen" },
    h("div", {}, h("p", { class: "eyebrow" }, guest ? "Zu Gast" : "Dein Konto"), h("h1", {}, name)),
    h("div", { class: "panels" }, ...panels.map((panel) => panel(context))),
  );
}
