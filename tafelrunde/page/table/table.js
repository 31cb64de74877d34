// A running game: feeds the drawing, and sends its actions. Its end leads to the result.

import { resultLink } from "../links.js";
import { latestOnly } from "../server/latest-only.js";
import { play } from "../sounds.js";
import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { guideNewcomer } from "../ui/rules.js";
import { seats } from "./seats.js";
import { Stage } from "./stage.js";
import { statusBanner } from "./status.js";
import { tools } from "./tools.js";

/** @import { GameEvent } from "../drawing.js" */
/** @import { Context } from "../router.js" */
/** @import { GameState, RoomInfo } from "../server/packages.js" */

const TOLD_LINES = 3;

/**
 * The latest narration, for a game that has no drawing to show what has happened.
 * @param {Context} context
 */
function narration({ client, signal }) {
  const element = h("div", { class: "told", "aria-hidden": "true" });
  /** @type {string[]} */
  let told = [];
  client.on(
    "text",
    (lines) => {
      told = [...told, ...lines.map(({ text }) => text)].filter(Boolean).slice(-TOLD_LINES);
      element.textContent = told.join(" ");
    },
    signal,
  );
  return element;
}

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
  const host = { act, ask, describe: seating.describe, blow: () => play("capture") };
  /** @type {Stage<GameState>} */
  const stage = new Stage(game, host, signal, frame);
  stage.element.classList.add("fitted");
  let last = first;
  /** @type {GameEvent[]} */
  let events = [];

  /** @param {GameState} state */
  function frame(state) {
    const now = state.seq === last.seq ? last : state;
    seating.update(now);
    status.update(now);
    if (now.phase === "over" && !signal.aborted)
      context.replace(resultLink(first.id ?? 0), { room: room.id });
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
  if (first.you !== null) guideNewcomer(client, game.name, signal);

  return h(
    "div",
    { class: "table" },
    h("h1", { class: "sr-only" }, `${game.title}: ${room.name}`),
    seating.element,
    status.element,
    h("h2", { class: "sr-only" }, "Spielbrett"),
    stage.element,
    !game.drawing && narration(context),
    tools(context, room, (tip) => stage.advise(tip)),
  );
}
