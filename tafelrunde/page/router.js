// Shows the screen that the address names, and keeps the address in step with the player's walks.

import { HALL, isAt, roomLink } from "./links.js";
import { currentRoute } from "./routes.js";
import { SCREENS } from "./screens/all.js";
import { closeDialogs } from "./ui/dialogs.js";
import { smallPrint } from "./ui/small-print.js";

/** @import { Client } from "./server/client.js" */
/** @import { GameState, RoomInfo } from "./server/packages.js" */
/** @import { Drawer } from "./talk/drawer.js" */

/**
 * What a screen and its parts are given.
 * @typedef {object} Context
 * @property {Client} client
 * @property {Drawer | null} drawer Null for someone who is not logged in.
 * @property {AbortSignal} signal Aborted when the screen is left.
 * @property {(title: string) => void} setTitle
 * @property {(link: string, state?: object) => void} replace Shows another screen in its place.
 * @property {boolean} resumed Whether a new connection shows it, and no choice of the player's.
 */

/** @typedef {(context: Context, ...groups: string[]) => HTMLElement} Screen */

/** @param {string} name */
const isShown = (name) => currentRoute().name === name;

/**
 * @param {Pick<Context, "client" | "drawer" | "setTitle">} shared
 * @param {HTMLElement} main
 */
export function startRouter(shared, main) {
  const { client } = shared;
  let shown = new AbortController();
  /** @type {string | undefined} The player's room, as the last connection knew it. */
  let known;

  function render(resumed = false) {
    if (!client.store.room) return; // the login is yet to come, and renders then
    shown.abort();
    shown = new AbortController();
    const { name, groups } = currentRoute();
    const context = { ...shared, signal: shown.signal, replace, resumed };
    main.replaceChildren(SCREENS[name](context, ...groups), smallPrint(client.me) || "");
  }

  function turnPage() {
    closeDialogs();
    render();
    main.scrollTo(0, 0);
    // Someone who is writing in the drawer or in a dialog goes on with that.
    if (!document.activeElement?.closest(".talk, dialog")) main.focus({ preventScroll: true });
    dispatchEvent(new Event("pageturn"));
  }

  /** @type {Context["replace"]} */
  function replace(link, state) {
    history.replaceState(state ?? null, "", link);
    queueMicrotask(turnPage); // the caller may be a screen that is still being made
  }

  /** @param {RoomInfo} room */
  function follow(room) {
    const link = room.game ? roomLink(room.id) : HALL;
    // The screen of that address has asked for the walk. An invitation's key is now used up.
    // Nor must "back" lead to a game's link, which would only lead here again.
    if (isAt(link) || isShown("game")) history.replaceState(null, "", link);
    else history.pushState(null, "", link);
    turnPage();
  }

  addEventListener("hashchange", turnPage);
  client.on("moved", (room) => {
    known = room.id;
    if (isShown("result") && history.state?.room === room.id) return; // back for a rematch
    // Walking out does not disturb someone who is already reading something else.
    if (room.game || isShown("room")) follow(room);
  });
  /** @type {GameState | null} */
  let before = null;
  client.on("Game.State", (state) => {
    const { id, phase, you, room } = state;
    const began = before?.room === room && (before.id !== id || before.phase === "lobby");
    before = state;
    // A player who is browsing elsewhere is called to the table.
    if (began && phase === "running" && you !== null) location.hash = roomLink(room);
  });
  client.on("entered", (room) => {
    const wasPlaying = history.state?.game && !isAt(roomLink(room.id));
    // Meanwhile the player may have walked on another device, and must not be taken back.
    const called = known ? room.id !== known : isShown("lobby");
    const walkedOut = known && called && client.store.besideOthers;
    known = room.id;
    if (room.game ? wasPlaying || called : walkedOut && isShown("room")) follow(room);
    else render(true);
  });
  client.on("refused", () => {
    shown.abort();
    removeEventListener("hashchange", turnPage);
  });
}
