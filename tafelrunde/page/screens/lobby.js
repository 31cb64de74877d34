// The hall. Each of its panels is a module in lobby/.

import { champions } from "../lobby/champions.js";
import { openTables } from "../lobby/open-tables.js";
import { ownTable } from "../lobby/own-table.js";
import { playNow } from "../lobby/play-now.js";
import { h } from "../ui/dom.js";

/** @import { Context, Screen } from "../router.js" */

/** @type {((context: Context) => HTMLElement)[]} An empty one takes no space. */
const PANELS = [ownTable, playNow, openTables, champions];

/** @type {Screen} */
export function lobby(context) {
  const { client, signal, setTitle } = context;
  setTitle("Halle");

  // An onlooker leaves their room, or its game would go on being told here.
  const walkOut = () => client.attached || client.send("halle");
  if (client.state) walkOut();
  else if (client.room?.game) client.on("Game.State", walkOut, signal);

  return h(
    "div",
    { class: "lobby" },
    h("div", { class: "hero" }, h("h1", {}, `Willkommen, ${client.me.name}`)),
    h("div", { class: "screen panels" }, ...PANELS.map((panel) => panel(context))),
  );
}
