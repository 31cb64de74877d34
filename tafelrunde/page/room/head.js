// A room's name, and what can be done in any room.

import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button, row } from "../ui/parts.js";
import { showRules } from "../ui/rules.js";

/** @import { Client } from "../server/client.js" */
/** @import { RoomInfo } from "../server/packages.js" */

/**
 * @param {Client} client
 * @param {RoomInfo} room
 */
export function roomHead(client, room) {
  const game = client.game(room.game ?? "");
  return h(
    "div",
    { class: "head" },
    h("div", {}, h("p", { class: "eyebrow" }, game.title), h("h1", {}, room.name)),
    row(
      button("Regeln", () => showRules(client, game.name), "quiet"),
      button("Verlassen", () => attempt(client.send("halle")), "quiet"),
    ),
  );
}
