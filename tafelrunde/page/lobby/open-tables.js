// The rooms, and what goes on at their tables.

import { roomLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { counted, listing } from "../ui/german.js";
import { linkButton, panel } from "../ui/parts.js";
import { poll } from "./polling.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { ListedRoom } from "../server/packages.js" */

/** @param {Context} context */
export function openTables(context) {
  const list = h("ul", { class: "list" });
  poll(context, "raeume", "Room.List", ({ rooms }) => {
    const open = rooms.filter((room) => room.game && !room.private);
    fill(list, ...open.map((room) => entry(context.client, room)));
  });
  return panel("Offene Tische", list);
}

/**
 * @param {Client} client
 * @param {ListedRoom} room
 */
function entry(client, room) {
  const awaited = !room.running && room.players.length > 0;
  const verb = room.running ? "Zuschauen" : "Eintreten";
  const link = linkButton(verb, roomLink(room.id), awaited ? "primary" : "");
  link.ariaLabel = `${verb}: ${room.name}`;
  const about = `${client.game(room.game).title} · ${activity(room)}`;
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, room.name), h("span", { class: "muted" }, about)),
    link,
  );
}

/** @param {ListedRoom} room */
function activity({ running, players, people }) {
  if (running) return `Es spielen ${listing(players)}`;
  if (players.length) return `${listing(players)} ${players.length === 1 ? "wartet" : "warten"}`;
  return people ? `${counted(people, "Person", "Personen")} im Raum` : "Der Tisch ist frei";
}
