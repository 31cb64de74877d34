// The rooms, and what goes on at their tables.

import { roomLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/german.js";
import { people as named } from "../ui/names.js";
import { entry, linkButton, panel } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { ListedRoom } from "../server/packages.js" */

/** @param {Context} context */
export function openTables({ client, signal }) {
  const list = h("ul", { class: "list" });
  client.store.watch(
    ({ rooms }) => rooms?.filter((room) => room.game && !room.private) ?? [],
    (open) => fill(list, ...open.map((room) => roomEntry(client, room))),
    signal,
  );
  return panel("Offene Tische", list);
}

/**
 * @param {Client} client
 * @param {ListedRoom} room
 */
function roomEntry(client, room) {
  const awaited = !room.running && room.players.length > 0;
  const verb = room.running ? "Zuschauen" : "Eintreten";
  const link = linkButton(verb, roomLink(room.id), awaited ? "primary" : "");
  link.ariaLabel = `${verb}: ${room.name}`;
  return entry(room.name, [`${client.game(room.game ?? "").title} · `, activity(room)], link);
}

/** @param {ListedRoom} room */
function activity({ running, players, people }) {
  if (running) return ["Es spielen ", named(players)];
  if (players.length) return [named(players), players.length === 1 ? " wartet" : " warten"];
  return people ? `${counted(people, "Person", "Personen")} im Raum` : "Der Tisch ist frei";
}
