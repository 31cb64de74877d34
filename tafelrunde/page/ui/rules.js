// How a game is played here, and its rules in the server's words.

import { loadDrawing } from "../table/stage.js";
import { openDialog } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { button, switcher } from "./parts.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {string} game
 */
async function guideOf(client, game) {
  const { guide } = await loadDrawing(client.game(game));
  const steps = (guide?.() ?? []).map(({ picture, title, text }) =>
    h("li", {}, picture, h("div", {}, h("strong", {}, title), h("p", {}, text))),
  );
  return steps.length ? h("ol", { class: `guide drawn-guide ${game}` }, steps) : null;
}

/**
 * @param {Client} client
 * @param {string} game
 */
export async function showRules(client, game) {
  const text = h("div", { class: "prose" });
  const guide = await guideOf(client, game).catch(() => null);

  /** @param {string} command */
  async function read(command) {
    if (!command) return fill(text, guide);
    // Without a name it is the rules of this room, which may have settings of its own.
    const reply = await client.ask(
      game === client.store.room?.game ? command : `${command} ${game}`,
    );
    const lines = reply.text ? [reply.text] : reply.lines;
    // A heading stands after an empty line, and has no full stop.
    const isHeading = (/** @type {number} */ at) => !lines[at - 1] && !/[.:!?]$/.test(lines[at]);
    fill(
      text,
      lines.map((line, at) => line && h(isHeading(at) ? "h3" : "p", {}, line.trim())),
    );
  }

  const tabs = [
    ["kurzregeln", "Kurz"],
    ["regeln", "Ausführlich"],
    ...(guide ? [["", "Bedienung"]] : []),
  ];
  openDialog(`Regeln: ${client.game(game).title}`, switcher("Ansicht", tabs, read), text);
  read("kurzregeln");
}

/**
 * Opens a game's guide, if this browser has never shown it.
 * @param {Client} client
 * @param {string} game
 * @param {AbortSignal} signal
 */
export async function guideNewcomer(client, game, signal) {
  const key = `guided ${game}`;
  const guide =
    localStorage.getItem(key) === null && (await guideOf(client, game).catch(() => null));
  if (!guide || signal.aborted) return;
  localStorage.setItem(key, "");
  const start = button("Los geht’s", () => dialog.close(), "primary");
  const dialog = openDialog(`So spielst du ${client.game(game).title}`, guide);
  dialog.append(h("div", { class: "dialog-foot" }, start));
  start.focus();
}
