// A room: its sign-up, or the game at its table.

import { isAt, resultLink, roomLink } from "../links.js";
import { signUp } from "../room/sign-up.js";
import { walk } from "../room/walking.js";
import { gameTable } from "../table/table.js";
import { fill, h } from "../ui/dom.js";

/** @import { Context, Screen } from "../router.js" */
/** @import { GameState, RoomInfo } from "../server/packages.js" */

/** The room of a paused game or one over days, which is open only while someone is in it. */
// eslint-disable-next-line no-restricted-syntax -- an id in a link
const ANNEX = /^partie(\d+)$/;

/** @type {Screen} */
export function room(context, id, key) {
  const screen = h("div", { class: "screen room" });
  const here = context.client.store.room;
  const game = history.state?.game ?? Number(ANNEX.exec(id)?.[1]);
  if (here?.game && here.id === id) inhabit(context, here, screen);
  else if (key) walk(context, screen, `einladung ${id} ${key}`);
  else if (game) walk(context, screen, `wechsle ${game}`, game);
  // Unlike 'gehe', 'zuschauen' never reads an unknown word as a move in the player's game.
  else walk(context, screen, `zuschauen ${id}`);
  return screen;
}

/**
 * The history's entry keeps the player's running game, which outlasts a reload and its room.
 * @param {GameState} state
 */
function remember({ id, room, phase, you }) {
  // A state may come after the address has changed and before the screen does.
  if (!isAt(roomLink(room))) return;
  const game = phase === "running" && you !== null ? id : undefined;
  if (game !== history.state?.game) history.replaceState({ game }, "");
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
    const left = shown === undefined && history.state?.game;
    if (left && left !== state.id && state.you === null)
      return context.replace(resultLink(left), { room: room.id });
    remember(state);
    if (state.game !== room.game) {
      // The host has changed the room's game.
      room = client.store.room ?? room;
      return show(state);
    }
    const wanted = state.phase === "lobby" ? null : state.id;
    // A quick rematch does not cut short the last moves, which lead on to the result.
    if (wanted === shown || (shown && wanted === null && client.store.credit?.id === shown)) return;
    show(state);
  }

  /** @param {GameState} state */
  function show(state) {
    shown = state.phase === "lobby" ? null : state.id;
    part.abort();
    part = new AbortController();
    const inner = { ...context, signal: part.signal };
    fill(screen, shown === null ? signUp(inner, room) : gameTable(inner, room, state));
    screen.parentElement?.scrollTo(0, 0);
  }

  signal.addEventListener("abort", () => part.abort());
  client.on("Game.State", choose, signal);
  // The finished game has its own screen. Looking around brings the sign-up for the next.
  if (client.store.state?.phase === "over") client.ask("schau");
  else if (client.store.state) choose(client.store.state);
}
