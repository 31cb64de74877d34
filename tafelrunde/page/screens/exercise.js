// A position to solve: the puzzle of the day, or one of the player's own mistakes.

import { HALL, practiceLink, puzzleLink } from "../links.js";
import { Stage } from "../table/stage.js";
import { notify } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/german.js";
import { button, linkButton, note, row } from "../ui/parts.js";
import { deadEnd } from "./dead-end.js";

/** @import { State } from "../drawing.js" */
/** @import { Context, Screen } from "../router.js" */
/** @import { GamePuzzle } from "../server/packages.js" */

/** @type {Screen} */
export const puzzle = (context, game) => exercise(context, "Rätsel des Tages", `raetsel ${game}`);

/** @type {Screen} */
export const practice = (context, id = "") => exercise(context, "Üben", `uebe ${id}`);

/**
 * @param {Context} context
 * @param {string} title
 * @param {string} line Poses the next position.
 */
function exercise(context, title, line) {
  const screen = h("div", { class: "screen room" }, h("h1", {}, "Die Aufgabe wird aufgebaut …"));
  let shown = new AbortController();
  context.setTitle(title);
  context.signal.addEventListener("abort", () => shown.abort());

  async function pose() {
    const { data, code, text = "" } = await context.client.ask(line);
    const [posed] = data["Game.Puzzle"] ?? [];
    if (context.signal.aborted || code === "offline") return;
    shown.abort();
    shown = new AbortController();
    fill(screen, posed ? desk({ ...context, signal: shown.signal }, posed, pose) : deadEnd(text));
  }
  pose();
  return screen;
}

/**
 * @param {Context} context
 * @param {GamePuzzle} posed
 * @param {() => unknown} next
 */
function desk({ client, signal }, posed, next) {
  const { game, kind, title, you, view, legal, preview } = posed;
  const standing = note(aboutStreak(posed));
  const outcome = h("div", { class: "outcome", role: "status" });
  const element = h("div", { class: "replay exercise" });

  /** @param {string} line */
  async function act(line) {
    if (element.hasAttribute("data-answered")) return;
    element.toggleAttribute("data-answered", true);
    const { data, text = "" } = await client.ask(`loese ${line}`);
    const [answer] = data["Game.Puzzle"] ?? [];
    element.toggleAttribute("data-answered", Boolean(answer));
    if (!answer) return notify(text);
    const better = answer.better ?? line;
    const choices = preview.choices.filter((each) => `${better} `.startsWith(`${each.line} `));
    await stage.offer({ ...preview, seq: 2, question: "Der beste Zug:", choices });
    stage.show({ ...state, seq: 2 }, [], {
      line: better,
      label: answer.explanation ?? "",
      reason: "",
    });
    standing.textContent = aboutStreak(answer);
    outcome.classList.add(answer.right ? "right" : "wrong");
    fill(outcome, h("p", { tabindex: 0 }, answer.explanation), row(onward()));
  }

  function onward() {
    if (kind === "mistake")
      return [button("Nächste Aufgabe", next, "primary"), linkButton("Zur Halle", HALL)];
    const other = client.me.games.find(({ name, analysis }) => analysis && name !== game);
    return [
      other && linkButton(`Rätsel: ${other.title}`, puzzleLink(other.name), "primary"),
      linkButton("Fehler üben", practiceLink()),
    ];
  }

  /** @type {Stage<State>} */
  const stage = new Stage(client.game(game), { act }, signal);
  const players = preview.names.flatMap((name, seat) => (name ? [{ seat, name }] : []));
  const state = { id: null, seq: 1, phase: "running", you, players, turn: [you], legal, view };
  stage.element.classList.add("fitted");
  stage.offer(preview);
  stage.show(state, []);
  element.append(
    h("div", { class: "head" }, h("div", {}, h("h1", {}, title), standing)),
    h("h2", { class: "sr-only" }, "Spielbrett"),
    stage.element,
    outcome,
  );
  return element;
}

/** @param {GamePuzzle} puzzle */
function aboutStreak({ kind, streak, right }) {
  if (kind === "mistake") return "Hier hast du danebengegriffen. Findest du den besten Zug?";
  if (streak === null) return "Finde den besten Zug (Serie nur mit Konto).";
  const lead = right === undefined ? "Finde den besten Zug." : "Die erste Antwort zählt.";
  return `${lead} Deine Serie: ${counted(streak, "Tag", "Tage")}.`;
}
