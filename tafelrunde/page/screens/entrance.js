// The first screen: play at once, or come in with a name.

import { postWithCare } from "../account/leaving.js";
import { LEADERBOARD } from "../links.js";
import { gameCard } from "../lobby/game-card.js";
import { post, whoAmI } from "../server/http.js";
import { notify } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { ONE_WORD, UNCORRECTED, commandForm, passwordField, textField } from "../ui/forms.js";
import { button, linkButton, note, switcher } from "../ui/parts.js";
import { accountTerms, smallPrint } from "../ui/small-print.js";
import { currentRoute } from "../routes.js";

/** @import { Me } from "../server/http.js" */
/** @typedef {(me: Me, command?: string) => Promise<void>} Enter */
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
 * @param {string} [reason] Why the login that this browser had does not let it in.
 */
export function entrance(me, welcome, enter, reason) {
  const motto = welcome ?? "Nimm Platz. Am runden Tisch sitzt niemand oben.";
  return h(
    "main",
    { class: "entrance" },
    h("div", { class: "hero" }, h("h1", {}, me.server), h("p", {}, motto)),
    h(
      "div",
      { class: "entrance-ways" },
      me.guests && !welcome && !reason && playAtOnce(me, enter),
      forms(me, Boolean(welcome) && !reason, enter, reason),
    ),
    smallPrint(me),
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
        // Another tab may have logged in meanwhile, and a new guest would take that login's place.
        const now = await whoAmI();
        await enter(now.name ? now : await post("guest", {}, true), `spiele ${game.name}`);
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
 * @param {string} [reason]
 */
function forms(me, invited, enter, reason) {
  /** @type {Way[]} */
  const ways = inviteCode() ? ["signup", "login"] : ["login", "signup"];
  if (me.guests && !inviteCode()) ways.splice(invited ? 0 : ways.length, 0, "guest");
  const place = h("div", {}, form(me, ways[0], enter));
  const tabs = switcher(
    "Zugang",
    ways.map((way) => [way, WAYS[way].tab]),
    (way) => fill(place, form(me, /** @type {Way} */ (way), enter)),
  );
  return h(
    "section",
    { class: "gate" },
    h("h2", { class: "ruled" }, invited || reason || !me.guests ? "Tritt ein" : "Mit Freunden"),
    h(
      "div",
      { class: "panel" },
      reason &&
        h(
          "p",
          { class: "refusal", role: "alert" },
          `Als ${me.name} kommst du gerade nicht herein. ${reason}`,
        ),
      tabs,
      place,
    ),
    me.guests && !reason && linkButton("Zur Bestenliste", LEADERBOARD, "quiet"),
  );
}

function inviteCode() {
  const { name, groups } = currentRoute();
  return name === "invite" ? groups[0] : "";
}

/**
 * @param {Me} me
 * @param {Way} way
 * @param {Enter} enter
 */
function form(me, way, enter) {
  const guest = way === "guest";
  const forgotten = async () =>
    (await import("../account/forgotten-password.js")).forgottenPassword(me);
  const element = commandForm(
    WAYS[way].submit,
    async (fields) => {
      try {
        const entered = await postWithCare(
          way,
          { ...fields, name: fields.name.trim() },
          "Trotzdem eintreten",
        );
        if (entered) await enter(entered);
        return { ok: entered !== null };
      } catch (error) {
        return { ok: false, text: /** @type {Error} */ (error).message };
      }
    },
    textField(guest ? "Name (wenn du magst)" : "Name", "name", {
      ...UNCORRECTED,
      autocomplete: guest ? "nickname" : "username",
      required: !guest,
    }),
    !guest &&
      passwordField("Passwort", "password", way === "login" ? "current-password" : "new-password"),
    guest && note("Gäste spielen und reden mit, stehen aber auf keiner Bestenliste."),
    way === "signup" &&
      note("Ein Name hat 3 bis 16 Buchstaben oder Ziffern, ein Passwort mindestens 6 Zeichen."),
    way === "signup" &&
      !me.new_accounts &&
      textField("Code deiner Einladung", "code", { ...ONE_WORD, value: inviteCode() }),
    way === "signup" && accountTerms(me),
  );
  element.action = way;
  if (way === "login") element.append(button("Passwort vergessen?", forgotten, "quiet"));
  return element;
}
