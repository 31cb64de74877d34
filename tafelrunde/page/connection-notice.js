// Says so when the connection is gone.

import { logOut } from "./account/log-out.js";
import { whoAmI } from "./server/http.js";
import { fill, h } from "./ui/dom.js";
import { button, row } from "./ui/parts.js";

/** @import { Client } from "./server/client.js" */

/** @param {Client} client */
export function connectionNotice(client) {
  const notice = h("div", { class: "connection", role: "status" });

  /**
   * Coming back unasked would close another of the player's connections, if they have too many.
   * @param {string} cause
   */
  function waitForPlayer(cause) {
    const back = button("Wieder verbinden", () => client.connect(), "primary");
    fill(notice, h("p", {}, cause), row(back, button("Abmelden", logOut, "quiet")));
  }

  client.on("entered", () => fill(notice));
  client.on("unknown", async () => {
    waitForPlayer("Der Server hat deine Anmeldung nicht angenommen.");
    // A login that still holds is kept, since it may be a guest's only way back to their seat.
    const me = await whoAmI().catch(() => null);
    if (me?.name === null) location.reload();
  });
  client.on("closed", ({ final, reason }) => {
    if (final) return waitForPlayer(client.store.farewell || "Die Verbindung ist beendet.");
    const text = `${reason || "Die Verbindung ist unterbrochen."} Die Seite versucht es weiter …`;
    if (notice.textContent !== text) fill(notice, h("p", {}, text));
  });
  return notice;
}
