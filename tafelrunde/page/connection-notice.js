// Says so when the connection is gone.

import { fill, h } from "./ui/dom.js";
import { button } from "./ui/parts.js";

/** @import { Client } from "./server/client.js" */

/** @param {Client} client */
export function connectionNotice(client) {
  const notice = h("div", { class: "connection", role: "status" });
  let farewell = "";

  client.on("text", (lines) => (farewell = lines.at(-1) ?? ""));
  client.on("entered", () => fill(notice));
  client.on("closed", ({ final, reason }) => {
    if (final) {
      // Coming back unasked would take the seat from the tab or device that has just taken it.
      const back = button("Wieder verbinden", () => client.connect(), "primary");
      fill(notice, h("p", {}, farewell), back);
      return;
    }
    const text = `${reason || "Die Verbindung ist unterbrochen."} Die Seite versucht es weiter …`;
    if (notice.textContent !== text) fill(notice, h("p", {}, text));
  });
  return notice;
}
