// A finished game, step by step.

import { stateOfReplay } from "../drawing.js";
import { openMoves } from "../learning/moves.js";
import { analysisLink, mistakeLink, replayLink, resultLink } from "../links.js";
import { latestOnly } from "../server/latest-only.js";
import { Stage } from "../table/stage.js";
import { winder } from "../table/winder.js";
import { notify, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { day } from "../ui/german.js";
import { people } from "../ui/names.js";
import { button, linkButton, note } from "../ui/parts.js";
import { shareField } from "../ui/share.js";
import { deadEnd } from "./dead-end.js";

/** @import { State } from "../drawing.js" */
/** @import { Context, Screen } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { GameReplay } from "../server/packages.js" */

/**
 * @param {Client} client
 * @param {...(string | number)} position The game, the step, and a private game's code.
 */
const lookUp = (client, ...position) =>
  client.lookUp(`vorschau ${position.join(" ")}`, "replay", ...position);

/** @type {Screen} */
export const replay = (context, id, step = "0", given = "") =>
  open(context, id, step, given, false);

/** @type {Screen} */
export const mistake = (context, id, step = "0") => open(context, id, step, "", true);

/**
 * @param {Context} context
 * @param {string} id
 * @param {string} step
 * @param {string} given The code from the link, for a private game.
 * @param {boolean} atMistake Whether to go on to the player's first mistake from that step.
 */
function open(context, id, step, given, atMistake) {
  const screen = h("div", { class: "screen room" });
  context.setTitle(`Partie ${id}`);
  lookUp(context.client, id, step, given).then(({ data, code, text = "" }) => {
    const first = data["Game.Replay"]?.[0];
    if (context.signal.aborted || code === "offline") return;
    fill(screen, first ? player(context, first, given, atMistake) : deadEnd(text));
  });
  return screen;
}

/**
 * @param {Context} context
 * @param {GameReplay} first
 * @param {string} given
 * @param {boolean} atMistake
 */
function player({ client, signal }, { summary, step, steps }, given, atMistake) {
  const { id } = summary;
  const code = summary.code ?? given;
  const game = client.game(summary.game);
  /** @type {Stage<State>} */
  const stage = new Stage(game, {}, signal);
  stage.element.classList.add("fitted");
  const narration = h("p", { class: "narration", "aria-live": "polite", tabindex: 0 });
  let shown = step;

  const load = latestOnly(async () => {
    const { data, text = "" } = await lookUp(client, id, controls.step(), given);
    const now = data["Game.Replay"]?.[0];
    const preview = data["Game.Preview"]?.find(({ replay }) => replay);
    if (signal.aborted) return;
    if (!now || !preview) return notify(text);
    stage.offer(preview);
    stage.show(stateOfReplay(now, preview), now.step === shown + 1 ? now.events : []);
    narration.textContent = preview.narration.join(" ");
    shown = now.step;
  });
  // Not at every step of a drag, since browsers limit how often the address may change.
  const remember = () => history.replaceState(null, "", replayLink(id, controls.step(), given));
  const controls = winder(step, steps, signal, load, remember);

  /** @param {number} from */
  async function showMistake(from) {
    const { data, text = "" } = await client.ask(`fehler ${id} ${from}`);
    const [now] = data["Game.Replay"] ?? [];
    const preview = data["Game.Preview"]?.find(({ replay }) => replay);
    if (signal.aborted) return;
    if (!now || !preview) return Promise.all([notify(text), load()]);
    const [{ line, label }] = preview.choices;
    controls.rest((shown = now.step));
    history.replaceState(null, "", mistakeLink(id, shown));
    stage.offer(preview);
    stage.show({ ...stateOfReplay(now, preview), legal: [line] }, [], { line, label, reason: "" });
    narration.textContent = preview.narration.join(" ");
  }
  if (atMistake) showMistake(step);
  else load();

  const mayAnalyse = game.analysis && Boolean(client.me.name);
  const aids = h(
    "div",
    { class: "aids" },
    button("Alle Züge", () => openMoves(client, summary, code, controls), "quiet"),
    mayAnalyse &&
      summary.you !== null &&
      button("Nächster Fehler", () => showMistake(controls.step() + 1), "quiet"),
    mayAnalyse && linkButton("Analyse", analysisLink(id, given), "quiet"),
  );

  const download = () =>
    h(
      "a",
      { class: "button", href: `records/${id}.json${code && `?code=${code}`}`, download: true },
      "Aufzeichnung herunterladen",
    );
  const share = () =>
    openDialog(
      "Partie teilen",
      shareField(client, "Link zu dieser Stellung", replayLink(id, shown, code)),
      download(),
    );
  const names = people(summary.players.map(({ name }) => name));
  return h(
    "div",
    { class: "replay" },
    h(
      "div",
      { class: "head" },
      h(
        "div",
        {},
        h("h1", {}, `${game.title}, Partie ${id}`),
        note(names, ` am ${day(summary.ended)}${summary.voided ? " (annulliert)" : ""}`),
      ),
      linkButton("Ergebnis", resultLink(id), "quiet"),
      button("Teilen", share, "quiet"),
    ),
    h("h2", { class: "sr-only" }, "Spielbrett"),
    stage.element,
    narration,
    controls.element,
    aids,
  );
}
