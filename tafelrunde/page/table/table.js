// A game that runs or has just ended: feeds the drawing, and sends its actions.

import { latestOnly } from "../server/latest-only.js";
import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/parts.js";
import { openMenu } from "./menu.js";
import { seats } from "./seats.js";
import { Stage } from "./stage.js";
import { statusBanner } from "./status.js";

/** @import { GameEvent } from "../drawing.js" */
/** @import { Context } from "../router.js" */
/** @import { GameState, RoomInfo } from "../server/packages.js" */

/** @param {GameState} state */
const position = ({ seq, phase, paused, legal, view }) =>
  JSON.stringify([seq, phase, paused, legal, view]);

/**
 * @param {Context} context
 * @param {RoomInfo} room
 * @param {GameState} first
 */
export function gameTable(context, room, first) {
  const { client, signal } = context;
  const game = client.game(first.game);
  const seating = seats(context);
  const status = statusBanner(context);
  const ask = latestOnly(() => (signal.aborted ? null : client.ask("vorschau")));
  /** @type {Stage<GameState>} */
  const stage = new Stage(game, { act, ask }, signal, frame);
  let last = first;
  /** @type {GameEvent[]} */
  let events = [];

  /** @param {GameState} state */
  function frame(state) {
    const now = state.seq === last.seq ? last : state;
    seating.update(now);
    status.update(now);
  }

  /** @param {string} line */
  function act(line) {
    attempt(client.decide(`@${first.id}:${stage.shown?.seq} ${line}`));
  }

  /** @param {GameState} state */
  function receive(state) {
    if (state.id !== first.id) return;
    const same = state !== first && state.seq === last.seq && position(state) === position(last);
    last = state;
    // Showing the same position again would undo a move that is half chosen.
    if (same) return stage.shown?.seq === state.seq && frame(state);
    stage.show(state, events);
    events = [];
  }

  client.on("Game.Event", (event) => event.id === first.id && events.push(event), signal);
  client.on("Game.State", receive, signal);
  client.on(
    "Game.Preview",
    (preview) => preview.id === first.id && !preview.replay && stage.offer(preview),
    signal,
  );
  ask(); // later previews come with their states
  seating.update(first);
  receive(first);

  return h(
    "div",
    { class: "table" },
    h("h1", { class: "sr-only" }, `${game.title}: ${room.name}`),
    h(
      "div",
      { class: "table-bar" },
      seating.element,
      button("Menü", () => openMenu(client, room)),
    ),
    status.element,
    h("h2", { class: "sr-only" }, "Spielbrett"),
    stage.element,
  );
}
