// The way back for someone who has a place at a table.

import { roomLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { linkButton } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function ownTable({ client, signal }) {
  const banner = h("div", { class: "banner wide" });

  client.store.watch(
    // A running game has a card of its own.
    ({ attached, bound, room }) => attached && !bound && room,
    (room) => {
      if (!room) return fill(banner);
      const text = `Dein Tisch wartet: ${room.name}`;
      fill(banner, h("p", {}, text), linkButton("Zurück zum Tisch", roomLink(room.id), "primary"));
    },
    signal,
  );
  return banner;
}
