// The first screen: play at once, or come in with a name.

import { forgottenPassword } from "../account/forgotten-password.js";
import { gameCard } from "../lobby/game-card.js";
import { post } from "../server/http.js";
import { notify } from "../ui/dialogs.js";
import { fill, h, submitted } from "../ui/dom.js";
import { button, field, note, switcher } from "../ui/parts.js";

/** @import { Me } from "../server/http.js" */
/** @typedef {(me: Me, command?: string) => void} Enter */
/** @typedef {"login" | "signup" | "guest"} Way */

const WAYS = {
  guest: { tab: "Als Gast", submit: "Eintreten" },
  login: { tab: "Anmelden", submit: "Anmelden" },
  signup: { tab: "Neues Konto", submit: "Konto anlegen" },
};

/**
 * @param {Me} me
 * @param {string | undefined} welcome For someone who has followed a link.
 * @param {Enter} enter
 */
export function entrance(me, welcome, enter) {
  const motto = welcome ?? "Nimm Platz. Am runden Tisch sitzt niemand oben.";
  return h(
    "main",
    { class: "entrance" },
    h("div", { class: "hero" }, h("h1", {}, me.server), h("p", {}, motto)),
    h(
      "div",
      { class: "entrance-ways" },
      me.guests && !welcome && playAtOnce(me, enter),
      forms(me, Boolean(welcome), enter),
    ),
  );
}

/**
 * @param {Me} me
 * @param {Enter} enter
 */
function playAtOnce(me, enter) {
  const cards = me.games.map((game) => {
    async function play() {
      section.inert = true;
      try {
        enter(await post("guest"), `spiele ${game.name}`);
      } catch (error) {
        section.inert = false;
        notify(/** @type {Error} */ (error).message);
      }
    }
    const start = button("Sofort spielen", play, "primary");
    start.ariaLabel = `${game.title} sofort spielen`;
    return gameCard(game, h("p", { class: "description" }, game.description), start);
  });
  const section = h(
    "section",
    {},
    h("h2", { class: "ruled" }, "Gegen Bots, ohne Konto"),
    h("div", { class: "cards" }, ...cards),
  );
  return section;
}

/**
 * @param {Me} me
 * @param {boolean} invited Then the quickest way comes first.
 * @param {Enter} enter
 */
function forms(me, invited, enter) {
  /** @type {Way[]} */
  const ways = me.new_accounts ? ["login", "signup"] : ["login"];
  if (me.guests) ways.splice(invited ? 0 : ways.length, 0, "guest");
  const place = h("div", {}, form(ways[0], enter));
  const tabs = switcher(
    "Zugang",
    ways.map((way) => [way, WAYS[way].tab]),
    (way) => fill(place, form(/** @type {Way} */ (way), enter)),
  );
  return h(
    "section",
    { class: "gate" },
    h("h2", { class: "ruled" }, invited ? "Tritt ein" : "Mit Freunden"),
    h("div", { class: "panel" }, ways.length > 1 && tabs, place),
  );
}

/**
 * @param {Way} way
 * @param {Enter} enter
 */
function form(way, enter) {
  const guest = way === "guest";
  const name = h("input", {
    name: "name",
    autocomplete: guest ? "nickname" : "username",
    spellcheck: "false",
    required: !guest,
  });
  const password = h("input", {
    name: "password",
    type: "password",
    autocomplete: way === "login" ? "current-password" : "new-password",
    required: true,
  });
  const refusal = h("p", { class: "refusal", role: "alert" });
  const submit = h("button", { class: "primary" }, WAYS[way].submit);

  /** @param {Record<string, string>} fields */
  async function send(fields) {
    if (submit.ariaDisabled) return;
    submit.ariaDisabled = "true";
    refusal.textContent = "";
    try {
      enter(await post(way, { ...fields, name: fields.name.trim() }));
    } catch (error) {
      refusal.textContent = /** @type {Error} */ (error).message;
      submit.ariaDisabled = null;
    }
  }

  return h(
    "form",
    { class: "stack", method: "post", action: way, onsubmit: submitted(send) },
    field(guest ? "Name (wenn du magst)" : "Name", name),
    !guest && field("Passwort", password),
    guest && note("Gäste spielen und reden mit, stehen aber auf keiner Bestenliste."),
    way === "signup" &&
      note("Ein Name hat 3 bis 16 Buchstaben oder Ziffern, ein Passwort mindestens 6 Zeichen."),
    refusal,
    submit,
    way === "login" && button("Passwort vergessen?", forgottenPassword, "quiet"),
  );
}
