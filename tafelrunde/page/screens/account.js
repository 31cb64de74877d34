// The player's own page: figures, past games and settings.

import { alerts } from "../account/alerts.js";
import { data } from "../account/data.js";
import { keys } from "../account/keys.js";
import { mail } from "../account/mail.js";
import { newAccount } from "../account/new-account.js";
import { password } from "../account/password.js";
import { pastGames } from "../account/past-games.js";
import { settings } from "../account/settings.js";
import { vacation } from "../account/vacation.js";
import { profileOf } from "../people/profile.js";
import { h } from "../ui/dom.js";
import { panel } from "../ui/parts.js";
import { appearance } from "../account/appearance.js";

/** @import { Screen } from "../router.js" */

/** @type {Screen} */
export function account(context) {
  const { client } = context;
  const { name, guest } = client.me;
  context.setTitle("Konto");
  const columns = guest
    ? [[newAccount], [settings]]
    : [
        [() => panel("Dein Profil", profileOf(context, client.name)), appearance, pastGames],
        [settings, alerts, vacation, password, mail, keys, data],
      ];
  const stacks = columns.map((panels) =>
    h("div", { class: "stack" }, ...panels.map((make) => make(context))),
  );
  return h(
    "div",
    { class: "screen" },
    h("div", {}, h("p", { class: "eyebrow" }, guest ? "Zu Gast" : "Dein Konto"), h("h1", {}, name)),
    h("div", { class: "panels" }, ...stacks),
  );
}
