// The start. Only the entrance is loaded at once, since a first visit waits for every module.

import { currentRoute } from "./routes.js";
import { entrance } from "./screens/entrance.js";
import { whoAmI } from "./server/http.js";
import { notices } from "./ui/dialogs.js";
import { h, linkStyles } from "./ui/dom.js";

/** @import { Me } from "./server/http.js" */

const RETRY_MS = 2000;
const STYLES = ["talk", "room", "table", "people", "learning"];

/** All that lies behind the entrance. */
async function loadHouse() {
  const sheets = STYLES.map((name) => linkStyles(new URL(`styles/${name}.css`, import.meta.url)));
  const [house] = await Promise.all([import("./house.js"), ...sheets]);
  return house;
}

/**
 * @param {Me} me
 * @param {string} [command] What the visitor chose at the entrance.
 */
async function enter(me, command) {
  onhashchange = null;
  try {
    (await loadHouse()).enter(me, command, showEntrance);
  } catch {
    waitAndReload("Die Seite ließ sich nicht ganz laden.");
  }
}

/**
 * @param {Me} me
 * @param {string} [reason] Why the login that this browser had does not let it in.
 */
function showEntrance(me, reason) {
  document.title = me.server;
  document.body.className = "";
  document.body.replaceChildren(entrance(me, currentRoute().welcome, enter, reason), notices);
}

/** @param {Me} me Someone who is not logged in. */
async function receive(me) {
  if (!(me.guests && currentRoute().public)) return showEntrance(me);
  const house = await loadHouse();
  if (currentRoute().public) house.browse(me, () => showEntrance(me));
}

/** @param {string} cause */
function waitAndReload(cause) {
  const waiting = h("h1", {}, `${cause} Sie versucht es weiter.`);
  document.body.replaceChildren(h("main", { class: "screen" }, waiting));
  // Reloading while the server is away would end on the browser's own error page.
  setInterval(
    () =>
      whoAmI().then(
        () => location.reload(),
        () => {},
      ),
    RETRY_MS,
  );
}

/** The worker passes on the link of a notification that is tapped while the page is open. */
function startWorker() {
  const workers = navigator.serviceWorker; // plain HTTP has none
  workers?.register("worker.js").catch(() => {});
  workers?.addEventListener("message", ({ data }) => data && (location.hash = data));
  workers?.startMessages();
}

async function start() {
  const me = await whoAmI().catch(() => null);
  if (!me) return waitAndReload("Die Seite erreicht den Server gerade nicht.");
  startWorker();
  if (me.name) return enter(me);
  onhashchange = () => receive(me);
  await receive(me);
  // While the visitor reads, so that their first tap need not wait for it.
  const preload = () => loadHouse().catch(() => {});
  Promise.allSettled(Array.from(document.images, (image) => image.decode())).then(preload);
}

start();
