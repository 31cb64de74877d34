// Forms that send a command, and the fields that several of them have.

import { openDialog } from "./dialogs.js";
import { h, submitted } from "./dom.js";
import { LEVELS } from "./german.js";
import { button, checkbox, field, select } from "./parts.js";

/** @import { Client } from "../server/client.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {(fields: Record<string, string>) => Promise<{ok: boolean, text?: string}>} Send */

/**
 * A refusal stands in the form, which keeps what was typed. Success closes a dialog around it.
 * @param {string} deed Labels the button.
 * @param {Send} send
 * @param {...Child} children
 */
export function commandForm(deed, send, ...children) {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const submit = h("button", { class: "primary" }, deed);
  const onsubmit = submitted(async (fields, form) => {
    if (submit.ariaDisabled) return;
    submit.ariaDisabled = "true";
    refusal.textContent = "";
    const { ok, text = "" } = await send(fields);
    submit.ariaDisabled = null;
    if (ok) form.closest("dialog")?.close();
    else refusal.textContent = text;
  });
  return h("form", { class: "stack", onsubmit }, ...children, refusal, submit);
}

/**
 * @param {string} title
 * @param {Parameters<typeof commandForm>} form
 */
export const formDialog = (title, ...form) => openDialog(title, commandForm(...form));

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string | number | boolean>} [attributes]
 */
export const textField = (label, name, attributes) =>
  field(label, h("input", { name, required: true, autocomplete: "off", ...attributes }));

/** A blank would make the rest of a name another word of the command. */
export const ONE_WORD = { pattern: "\\s*\\S+\\s*", title: "Ein Wort", spellcheck: "false" };

/** An empty line would break off the server's question. */
export const PASSWORD = { type: "password", pattern: ".*\\S.*" };

/** @param {Client} client */
export function gameSelect(client) {
  const games = client.me.games.map(({ name, title }) => [name, title]);
  return select("game", games);
}

/** @param {(line: string) => unknown} run Gets the words that add a bot of the chosen level. */
export function botPicker(run) {
  const level = select("level", LEVELS, "mittel");
  const add = button("Bot dazuholen", () => run(`bot ${level.value}`));
  return h("div", { class: "inline" }, field("Stärke des Bots", level), add);
}

/**
 * The field `fern`, which holds that word if it is ticked. It needs an account.
 * @param {Client} client
 */
export const overDaysBox = (client) =>
  !client.me.guest &&
  checkbox(
    "Über Tage, mit 3 Tagen je Zug",
    h("input", { type: "checkbox", name: "fern", value: "fern" }),
  );
