// A card for each game: against bots at once, or at a table of one's own.

import { roomLink } from "../links.js";
import { attempt } from "../ui/dialogs.js";
import { h, submitted } from "../ui/dom.js";
import { LEVELS } from "../ui/german.js";
import { button, field, numbers, select } from "../ui/parts.js";
import { showRules } from "../ui/rules.js";
import { gameCard } from "./game-card.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { GameInfo } from "../server/http.js" */

const USUAL_PLAYERS = 4;

/** @param {Context} context */
export function playNow({ client }) {
  const cards = client.me.games.map((game) => {
    async function host() {
      // The player may be at such a table already, and then no walk leads there.
      if (await attempt(client.send(`privattisch ${game.name}`)))
        location.hash = roomLink(client.store.room?.id ?? "");
    }
    const open = button("Mit Freunden", host);
    open.ariaLabel = `${game.title} mit Freunden`;
    const rules = button("Regeln", () => showRules(client, game.name), "quiet");
    rules.ariaLabel = `Regeln von ${game.title}`;
    return gameCard(game, againstBots(client, game), h("div", { class: "inline" }, open, rules));
  });
  return h(
    "section",
    { class: "wide" },
    h("h2", { class: "ruled" }, "Spielen"),
    h("div", { class: "cards" }, ...cards),
  );
}

/**
 * @param {Client} client
 * @param {GameInfo} game
 */
function againstBots(client, { name, title, min_players, max_players }) {
  const counts = numbers(min_players - 1, max_players - 1);
  const usual = Math.min(max_players, USUAL_PLAYERS) - 1;
  const start = submitted(({ bots, level }) =>
    attempt(client.send(`spiele ${name} ${bots} ${level}`)),
  );
  return h(
    "form",
    { class: "stack", onsubmit: start },
    h(
      "div",
      { class: "inline" },
      field("Bots", select("bots", counts, `${usual}`)),
      field("Stärke", select("level", LEVELS, "mittel")),
    ),
    h("button", { class: "primary", "aria-label": `${title} sofort spielen` }, "Sofort spielen"),
  );
}
