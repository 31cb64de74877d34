// The way back for someone who has a place at a table.

import { roomLink } from "../links.js";
import { fill, h } from "../ui/dom.js";
import { linkButton } from "../ui/parts.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function ownTable({ client, signal }) {
  const banner = h("div", { class: "banner wide" });

  function update() {
    const { room, state } = client;
    if (!room || !client.attached) return fill(banner);
    const news = state?.legal.length ? "Du bist dran" : "Dein Tisch wartet";
    const text = `${news}: ${room.name}`;
    if (banner.firstChild?.textContent === text) return;
    fill(banner, h("p", {}, text), linkButton("Zurück zum Tisch", roomLink(room.id), "primary"));
  }

  client.on("Game.State", update, signal);
  update();
  return banner;
}
