// Says so when the connection is gone.

import { logOut } from "./account/log-out.js";
import { whoAmI } from "./server/http.js";
import { fill, h } from "./ui/dom.js";
import { button, row } from "./ui/parts.js";

/** @import { Client } from "./server/client.js" */

/** @param {Client} client */
export function connectionNotice(client) {
  const notice = h("div", { class: "connection", role: "status" });
  let farewell = "";

  /**
   * Coming back unasked would take the seat from the tab or device that has just taken it.
   * @param {string} cause
   */
  function waitForPlayer(cause) {
    const back = button("Wieder verbinden", () => client.connect(), "primary");
    fill(notice, h("p", {}, cause), row(back, button("Abmelden", logOut, "quiet")));
  }

  client.on("text", (lines) => (farewell = lines.at(-1) ?? ""));
  client.on("entered", () => fill(notice));
  client.on("unknown", async () => {
    waitForPlayer("Der Server hat deine Anmeldung nicht angenommen.");
    // A login that still holds is kept, since it may be a guest's only way back to their seat.
    const me = await whoAmI().catch(() => null);
    if (me?.name === null) location.reload();
  });
  client.on("closed", ({ final, reason }) => {
    if (final) return waitForPlayer(farewell);
    const text = `${reason || "Die Verbindung ist unterbrochen."} Die Seite versucht es weiter …`;
    if (notice.textContent !== text) fill(notice, h("p", {}, text));
  });
  return notice;
}
