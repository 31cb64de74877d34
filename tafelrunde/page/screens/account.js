// The player's own page: figures, past games and settings.

import { mail } from "../account/mail.js";
import { newAccount } from "../account/new-account.js";
import { pastGames } from "../account/past-games.js";
import { settings } from "../account/settings.js";
import { statistics } from "../account/statistics.js";
import { vacation } from "../account/vacation.js";
import { h } from "../ui/dom.js";

/** @import { Screen } from "../router.js" */

/** @type {Screen} */
export function account(context) {
  const { name, guest } = context.client.me;
  context.setTitle("Konto");
  const columns = guest
    ? [[newAccount], [settings]]
    : [
        [pastGames, statistics],
        [settings, vacation, mail],
      ];
  const stacks = columns.map((panels) =>
    h("div", { class: "stack" }, ...panels.map((panel) => panel(context))),
  );
  return h(
    "div",
    { class: "screen" },
    h("div", {}, h("p", { class: "eyebrow" }, guest ? "Zu Gast" : "Dein Konto"), h("h1", {}, name)),
    h("div", { class: "panels" }, ...stacks),
  );
}
