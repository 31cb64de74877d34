// Shows the screen that the address names, and keeps the address in step with the player's walks.

import { HALL, isAt, roomLink } from "./links.js";
import { ROUTES } from "./routes.js";
import { game } from "./screens/game.js";
import { lobby } from "./screens/lobby.js";
import { room as roomScreen } from "./screens/room.js";
import { closeDialogs } from "./ui/dialogs.js";

/** @import { Client } from "./server/client.js" */
/** @import { GameState, RoomInfo } from "./server/packages.js" */

/**
 * What a screen and its parts are given.
 * @typedef {object} Context
 * @property {Client} client
 * @property {AbortSignal} signal Aborted when the screen is left.
 * @property {(title: string) => void} setTitle
 * @property {boolean} resumed Whether a new connection shows it, and no choice of the player's.
 */

/** @typedef {(context: Context, ...groups: string[]) => HTMLElement} Screen */

export function currentRoute() {
  const path = decoded(location.hash.replace(/^#\/?/, ""));
  const route = ROUTES.find((route) => route.path.test(path)) ?? ROUTES[0];
  return { ...route, groups: route.path.exec(path)?.slice(1) ?? [] };
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return "";
  }
}

/**
 * @param {Client} client
 * @param {HTMLElement} main
 * @param {(title: string) => void} setTitle
 */
export function startRouter(client, main, setTitle) {
  let shown = new AbortController();
  /** @type {string | undefined} The player's room, as the last connection knew it. */
  let known;

  function render(resumed = false) {
    if (!client.store.room) return; // the login is yet to come, and renders then
    shown.abort();
    shown = new AbortController();
    const { screen, groups } = currentRoute();
    main.replaceChildren(screen({ client, signal: shown.signal, setTitle, resumed }, ...groups));
  }

  function turnPage() {
    closeDialogs();
    render();
    main.scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }

  /** @param {RoomInfo} room */
  function follow(room) {
    const link = room.game ? roomLink(room.id) : HALL;
    // The screen of that address has asked for the walk. An invitation's key is now used up.
    // Nor must "back" lead to a game's link, which would only lead here again.
    if (isAt(link) || currentRoute().screen === game) history.replaceState(null, "", link);
    else history.pushState(null, "", link);
    turnPage();
  }

  addEventListener("hashchange", turnPage);
  client.on("moved", (room) => {
    known = room.id;
    // Walking out does not disturb someone who is already reading something else.
    if (room.game || currentRoute().screen === roomScreen) follow(room);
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
    const called = known ? room.id !== known : currentRoute().screen === lobby;
    const walkedOut = known && called && client.store.besideOthers;
    known = room.id;
    if (room.game ? wasPlaying || called : walkedOut && currentRoute().screen === roomScreen)
      follow(room);
    else render(true);
  });
}
