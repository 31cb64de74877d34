// The end of a game: the places, the ways onward, and the last position.

import { stateOfReplay } from "../drawing.js";
import { roomLink } from "../links.js";
import { onward } from "../result/onward.js";
import { places, remarks, verdict } from "../result/places.js";
import { Stage } from "../table/stage.js";
import { fill, h } from "../ui/dom.js";
import { note } from "../ui/parts.js";
import { deadEnd } from "./dead-end.js";

/** @import { Preview, State } from "../drawing.js" */
/** @import { Context, Screen } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { GameCredit } from "../server/packages.js" */

/** @typedef {{credit: GameCredit, state: State, preview?: Preview, you: number | null}} End */

/** @type {Screen} */
export function result(context, number) {
  const screen = h("div", { class: "screen result" });
  context.setTitle("Ergebnis");
  load(context.client, Number(number)).then(async (end) => {
    if (context.signal.aborted || end === null) return;
    if (typeof end === "string") return fill(screen, deadEnd(end));
    await returnToTable(context, end.credit);
    if (!context.signal.aborted) fill(screen, content(context, end));
  });
  return screen;
}

/**
 * From the table if the game still lies there, and otherwise from the archive.
 * @param {Client} client
 * @param {number} id
 * @returns {Promise<End | string | null>} Why it cannot be shown, or null while offline.
 */
async function load(client, id) {
  const { state, credit } = client.store;
  if (state?.id === id && state.phase === "over" && credit?.id === id) {
    const { data } = await client.ask("vorschau");
    const you = credit.players.find(({ name }) => name === client.name)?.seat ?? null;
    return { credit, state, preview: data["Game.Preview"]?.find((each) => each.id === id), you };
  }
  const {
    data,
    code,
    text = "",
  } = await client.lookUp(`vorschau ${id} ende`, "replay", id, "ende");
  const [replay] = data["Game.Replay"] ?? [];
  const preview = data["Game.Preview"]?.find((each) => each.replay);
  const earned = data["Game.Credit"]?.find((each) => each.id === id);
  if (!(replay && preview && earned)) return code === "offline" ? null : text;
  return {
    credit: earned,
    state: stateOfReplay(replay, preview),
    preview,
    you: replay.summary.you,
  };
}

/**
 * A reload has taken the player to the hall, where they would not hear of a rematch.
 * @param {Context} context
 * @param {GameCredit} credit
 */
async function returnToTable({ client }, { room }) {
  const here = client.store.room;
  if (room && room === history.state?.room && here && !here.game)
    await client.ask(`zuschauen ${room}`);
}

/**
 * @param {Context} context
 * @param {End} end
 */
function content({ client, signal }, { credit, state, preview, you }) {
  const game = client.game(credit.game);
  const own = credit.players.find(({ seat }) => seat === you);
  const stage = preview && new Stage(game, {}, signal);
  if (preview) stage?.offer(preview);
  stage?.show(state, []);
  // An onlooker who stays goes on to watch the next game.
  client.on(
    "Game.State",
    ({ room, phase }) => {
      if (!own && room === credit.room && phase === "running") location.replace(roomLink(room));
    },
    signal,
  );
  const explanation = remarks(credit, own);
  return [
    h(
      "section",
      { class: own?.won ? "panel verdict victory" : "panel verdict" },
      h(
        "div",
        {},
        h("p", { class: "eyebrow" }, `${game.title}, Partie ${credit.id}`),
        h("h1", {}, verdict(credit, own)),
      ),
      places(credit, own),
      explanation && note(explanation),
      onward(client, credit, own),
    ),
    stage && h("section", {}, h("h2", { class: "sr-only" }, "Die letzte Stellung"), stage.element),
  ];
}
