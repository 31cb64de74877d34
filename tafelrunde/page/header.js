// The beam above every screen.

import { HALL, roomLink } from "./links.js";
import { h } from "./ui/dom.js";
import { counted } from "./ui/german.js";

/** @import { Client } from "./server/client.js" */

/** @param {Client} client */
export function header(client) {
  const table = h("a", { hidden: true }, "Tisch");
  const news = h("span", { class: "badge", "aria-hidden": "true" });
  const hall = h("a", { href: HALL }, "Halle", news);
  const links = [
    hall,
    table,
    h("a", { href: "#/bestenliste" }, "Bestenliste"),
    h("a", { href: "#/konto" }, "Konto"),
  ];

  function update() {
    table.hidden = !client.store.room?.game;
    table.href = roomLink(client.store.room?.id ?? "");
    for (const link of links)
      link.ariaCurrent = link.hash === (location.hash || HALL) ? "page" : null;
  }

  addEventListener("hashchange", update);
  client.store.watch(({ room }) => room, update);
  client.store.watch(
    ({ waiting, unanswered, newLetters }) => waiting.length + unanswered.length + newLetters,
    (count) => {
      news.textContent = count ? `${count}` : "";
      hall.title = count ? `${counted(count, "Sache wartet", "Sachen warten")} auf dich` : "";
    },
  );
  const skip = () => document.getElementById("line")?.focus();
  return h(
    "header",
    { class: "beam" },
    h("button", { class: "skip", onclick: skip }, "Zur Eingabezeile"),
    h("img", { src: "page/icon.svg", alt: "", width: 32, height: 32 }),
    h("span", { class: "brand" }, client.me.server),
    h("nav", { "aria-label": "Bereiche" }, ...links),
  );
}
