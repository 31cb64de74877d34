// The beam above the screens.

import { ACCOUNT, HALL, isAt, LEADERBOARD, roomLink } from "./links.js";
import { asset, h } from "./ui/dom.js";
import { counted } from "./ui/german.js";
import { button } from "./ui/parts.js";

/** @import { Client } from "./server/client.js" */
/** @import { Me } from "./server/http.js" */
/** @import { Drawer } from "./talk/drawer.js" */

/**
 * @param {Me} me
 * @param {...HTMLElement} controls
 */
const beam = (me, ...controls) =>
  h(
    "header",
    { class: "beam" },
    h("img", { src: asset("icon.svg"), alt: "", width: 32, height: 32 }),
    h("span", { class: "brand" }, me.server),
    h("nav", { "aria-label": "Bereiche" }, ...controls),
  );

/**
 * @param {Client} client
 * @param {Drawer} drawer
 */
export function header(client, drawer) {
  const table = h("a", { hidden: true }, "Tisch");
  const news = h("span", { class: "badge", "aria-hidden": "true" });
  const hall = h("a", { href: HALL }, "Halle", news);
  const links = [
    hall,
    table,
    h("a", { href: LEADERBOARD }, "Bestenliste"),
    h("a", { href: ACCOUNT }, "Konto"),
  ];

  function update() {
    table.hidden = !client.store.room?.game;
    table.href = roomLink(client.store.room?.id ?? "");
    for (const link of links)
      link.ariaCurrent = link.hash === (location.hash || HALL) ? "page" : null;
  }

  addEventListener("pageturn", update);
  client.store.watch(({ room }) => room, update);
  client.store.watch(
    ({ waiting, newLetters }) => waiting.length + newLetters,
    (count) => {
      news.textContent = count ? `${count}` : "";
      hall.title = count ? `${counted(count, "Sache wartet", "Sachen warten")} auf dich` : "";
    },
  );
  return beam(client.me, ...links, drawer.button());
}

/**
 * @param {Me} me
 * @param {() => void} logIn
 */
export const publicHeader = (me, logIn) =>
  beam(
    me,
    h("a", { href: HALL }, "Spielen"),
    h("a", { href: LEADERBOARD, "aria-current": isAt(LEADERBOARD) && "page" }, "Bestenliste"),
    button("Anmelden", logIn),
  );
