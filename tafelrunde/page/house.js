// The frame around every screen but the entrance: for a player, and for someone who only looks.

import { alarm } from "./alarm.js";
import { watchTurn } from "./attention.js";
import { connectionNotice } from "./connection-notice.js";
import { reportGlances } from "./glances.js";
import { header, publicHeader } from "./header.js";
import { announceNews } from "./news.js";
import { followDevices } from "./notifications.js";
import { openProfile } from "./people/profile.js";
import { requests } from "./requests.js";
import { startRouter } from "./router.js";
import { currentRoute } from "./routes.js";
import { SCREENS } from "./screens/all.js";
import { Client } from "./server/client.js";
import { Drawer } from "./talk/drawer.js";
import { attempt, closeDialogs, notices } from "./ui/dialogs.js";
import { h } from "./ui/dom.js";
import { reloadForRelease } from "./upgrade.js";
import { smallPrint } from "./ui/small-print.js";

/** @import { Me } from "./server/http.js" */

let browsed = new AbortController();

/**
 * @param {Me} me
 * @param {string | undefined} command What the visitor chose at the entrance.
 * @param {(me: Me, reason: string) => void} showEntrance
 */
export function enter(me, command, showEntrance) {
  browsed.abort();
  const client = new Client(me);
  const main = h("main", { tabindex: -1 });
  const drawer = new Drawer(client, main);
  const strips = h("div", { class: "strips" }, connectionNotice(client), alarm(client, drawer));
  strips.append(requests(client));
  document.body.className = "inside";
  document.body.replaceChildren(header(client, drawer), strips, main, ...drawer.elements, notices);
  startRouter({ client, drawer, setTitle: watchTurn(client) }, main);
  announceNews(client);
  reloadForRelease(client);
  reportGlances(client);
  followDevices(client);

  document.body.onclick = (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[data-person]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    openProfile({ client, drawer }, link.getAttribute("data-person") ?? "");
  };
  client.on("entered", () => {
    if (command) attempt(client.send(command));
    command = undefined;
  });
  client.on("refused", (reason) => {
    closeDialogs();
    showEntrance(client.me, reason);
  });
  client.connect();
}

/**
 * Shows a public screen without a connection.
 * @param {Me} me
 * @param {() => void} logIn
 */
export function browse(me, logIn) {
  browsed.abort();
  browsed = new AbortController();
  const { name, groups } = currentRoute();
  /** @type {import("./router.js").Context} */
  const context = {
    client: new Client(me),
    drawer: null,
    signal: browsed.signal,
    resumed: false,
    setTitle: (title) => (document.title = `${title} – ${me.server}`),
    replace: (link) => location.replace(link),
  };
  const main = h("main", { tabindex: -1 }, SCREENS[name](context, ...groups), smallPrint(me));
  document.body.className = "inside";
  document.body.replaceChildren(publicHeader(me, logIn), main, notices);
}
