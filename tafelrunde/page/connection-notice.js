// Says so when the connection is gone.

import { logOut } from "./account/log-out.js";
import { fill, h } from "./ui/dom.js";
import { button, row } from "./ui/parts.js";

/** @import { Client } from "./server/client.js" */

/** @param {Client} client */
export function connectionNotice(client) {
  const notice = h("div", { class: "connection", role: "status" });

  client.on("entered", () => fill(notice));
  client.on("closed", ({ final, reason }) => {
    if (final) {
      // Coming back unasked would close another of the player's connections, if they have too many.
      const back = button("Wieder verbinden", () => client.connect(), "primary");
      const cause = client.store.farewell || "Die Verbindung ist beendet.";
      return fill(notice, h("p", {}, cause), row(back, button("Abmelden", logOut, "quiet")));
    }
    const text = `${reason || "Die Verbindung ist unterbrochen."} Die Seite versucht es weiter …`;
    if (notice.textContent !== text) fill(notice, h("p", {}, text));
  });
  return notice;
}
