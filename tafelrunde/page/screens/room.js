// A room: its sign-up, or the game at its table.

import { roomLink } from "../links.js";
import { signUp } from "../room/sign-up.js";
import { gameTable } from "../table/table.js";
import { fill, h } from "../ui/dom.js";
import { linkButton } from "../ui/parts.js";
import { deadEnd } from "./dead-end.js";

/** @import { Context, Screen } from "../router.js" */
/** @import { GameState, RoomInfo } from "../server/packages.js" */

/** @type {Screen} */
export function room(context, id, key) {
  const screen = h("div", { class: "screen room" });
  const here = context.client.room;
  if (here?.game && here.id === id) inhabit(context, here, screen);
  else walk(context, id, key, screen);
  return screen;
}

/**
 * On arrival the router shows this screen anew.
 * @param {Context} context
 * @param {string} id
 * @param {string | undefined} key
 * @param {HTMLElement} screen
 */
async function walk({ client, signal, setTitle }, id, key, screen) {
  setTitle("");
  // Unlike 'gehe', 'zuschauen' never reads an unknown word as a move in the player's game.
  const line = key ? `einladung ${id} ${key}` : `zuschauen ${id}`;
  const { ok, code, text = "" } = await client.send(line);
  if (signal.aborted || code === "offline" || !client.room) return;
  if (ok || code === "already_there") {
    location.replace(roomLink(client.room.id)); // the link has named this room in another way
  } else if (code === "still_playing") {
    const back = linkButton("Zurück zum Tisch", roomLink(client.room.id), "primary");
    fill(screen, deadEnd("Du spielst noch an einem anderen Tisch.", back));
  } else {
    fill(screen, deadEnd(code === "unknown_room" ? "Diesen Raum gibt es nicht mehr." : text));
  }
}

/**
 * @param {Context} context
 * @param {RoomInfo} room
 * @param {HTMLElement} screen
 */
function inhabit(context, room, screen) {
  const { client, signal, setTitle } = context;
  setTitle(room.name);
  let part = new AbortController();
  /** @type {number | null | undefined} The game that is shown, or null for the sign-up. */
  let shown;

  /** @param {GameState} state */
  function choose(state) {
    const wanted = state.phase === "lobby" ? null : state.id;
    // Others who sign up do not take the last position away from someone still looking at it.
    if (wanted === shown || (shown && wanted === null && state.you === null)) return;
    show(state);
  }

  /** @param {GameState} state */
  function show(state) {
    shown = state.phase === "lobby" ? null : state.id;
    part.abort();
    part = new AbortController();
    const inner = { ...context, signal: part.signal };
    fill(screen, shown === null ? signUp(inner, room, state) : gameTable(inner, room, state));
    screen.parentElement?.scrollTo(0, 0);
  }

  signal.addEventListener("abort", () => part.abort());
  client.on("Game.State", choose, signal);
  if (client.state) show(client.state);
}
