// The hall. Each of its panels is a module in lobby/.

import { challenges } from "../lobby/challenges.js";
import { champions } from "../lobby/champions.js";
import { friends } from "../lobby/friends.js";
import { openTables } from "../lobby/open-tables.js";
import { ownGames } from "../lobby/own-games.js";
import { ownTable } from "../lobby/own-table.js";
import { whoIsThere } from "../lobby/people.js";
import { playNow } from "../lobby/play-now.js";
import { post } from "../lobby/post.js";
import { puzzles } from "../lobby/puzzles.js";
import { seeks } from "../lobby/seeks.js";
import { tournaments } from "../lobby/tournaments.js";
import { h } from "../ui/dom.js";
import { chronicle } from "../lobby/chronicle.js";
import { houseNews } from "../lobby/house-news.js";
import { oversight } from "../people/oversight.js";

/** @import { Context, Screen } from "../router.js" */

/** @typedef {(context: Context) => HTMLElement} Panel */

/** @type {Panel[]} Several take no space until something waits for the player. */
const ACROSS = [ownTable, ownGames, houseNews, seeks, oversight, whoIsThere, challenges, playNow];
/** @type {Panel[][]} */
const COLUMNS = [
  [openTables, friends, post],
  [chronicle, puzzles, tournaments, champions],
];
/** @type {Panel[]} */
const FOR_ACCOUNTS = [friends, post];

/** @type {Screen} */
export function lobby(context) {
  const { client, resumed, setTitle } = context;
  setTitle("Halle");

  // Whoever has nothing to lose leaves their room, or its game would go on being told here.
  if (!resumed && client.store.room?.game && !client.store.attached) client.send("halle");

  /** @param {Panel[]} panels */
  const make = (panels) =>
    panels
      .filter((panel) => !(client.me.guest && FOR_ACCOUNTS.includes(panel)))
      .map((panel) => panel(context));

  return h(
    "div",
    { class: "lobby" },
    h("div", { class: "hero" }, h("h1", {}, `Willkommen, ${client.name}`)),
    h(
      "div",
      { class: "screen panels two" },
      ...make(ACROSS),
      ...COLUMNS.map((panels) => h("div", { class: "stack" }, ...make(panels))),
    ),
  );
}
