// The one field for commands, for chat, and for the server's questions such as a password.

import { attempt } from "../ui/dialogs.js";
import { h, submitted } from "../ui/dom.js";
import { button } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */

const KEPT_COMMANDS = 100;
/** These take a password or a key. Someone from telnet may type them in one line. */
// eslint-disable-next-line no-restricted-syntax -- what the player types
const SECRET = /^\s*(verbind|erstell|passwort|schl(ue|ü)ssel)\S*\s+\S/i;

/** @type {Record<string, {label: string, autocomplete: AutoFill}>} */
const PROMPTS = {
  password: { label: "Dein Passwort", autocomplete: "current-password" },
  new_password: { label: "Neues Passwort", autocomplete: "new-password" },
  repeat_password: { label: "Neues Passwort noch einmal", autocomplete: "new-password" },
};
const ANSWER = { label: "Deine Antwort", autocomplete: /** @type {const} */ ("off") };

/**
 * @param {Client} client
 * @param {(line: string) => void} echo
 */
export function commandLine(client, echo) {
  const input = h("input", { id: "line", enterkeyhint: "send", onkeydown: recall });
  const label = h("label", { for: "line" });
  const cancel = button("Abbrechen", () => client.answer(""), "quiet");
  const submit = h("button", { class: "primary" }, "Senden");
  const form = h(
    "form",
    { class: "command-line", onsubmit: submitted(send) },
    label,
    input,
    submit,
    cancel,
  );
  /** @type {string[]} */
  const history = [];
  let recalled = 0;
  let chatting = false;
  let prompt = client.prompt;

  async function send() {
    // The server's '!' would repeat whatever the page itself has sent last.
    const repeats = input.value.trim() === "!" && !prompt && !chatting;
    const typed = repeats ? (history.at(-1) ?? "") : input.value;
    if (!typed.trim() && !prompt) return;
    input.value = "";
    if (prompt) {
      // While the last answer is on its way, a second one is dropped, and never run as a command.
      if (client.prompt) client.answer(typed);
      return;
    }
    const reply = chatting ? client.send(`sage ${typed}`) : command(typed);
    if (!client.online || chatting) attempt(reply);
    // What did not get through is given back, so that it need not be typed again.
    const { ok, code } = await reply;
    if (!ok && (chatting || code === "offline")) input.value ||= typed;
  }

  /** @param {string} line */
  function command(line) {
    if (!SECRET.test(line)) {
      if (line !== history.at(-1)) history.push(line);
      if (history.length > KEPT_COMMANDS) history.shift();
      echo(line);
    }
    recalled = history.length;
    return client.send(line);
  }

  /** @param {KeyboardEvent} event */
  function recall(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || prompt || chatting) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(history.length, recalled + step));
    input.value = history[recalled] ?? "";
  }

  function dress() {
    const question = prompt && (PROMPTS[prompt.kind] ?? ANSWER);
    label.textContent = question?.label ?? (chatting ? "Nachricht an den Raum" : "Kommando");
    label.className = question ? "" : "sr-only";
    input.placeholder = question ? "" : chatting ? "Sag etwas …" : "Kommando, etwa: hilfe";
    input.type = prompt?.secret ? "password" : "text";
    input.autocomplete = question?.autocomplete ?? "off";
    input.spellcheck = chatting && !prompt;
    input.autocapitalize = input.spellcheck ? "sentences" : "none";
    cancel.hidden = !prompt;
  }

  client.on("prompted", (next) => {
    if (next === prompt) return;
    prompt = next;
    input.value = ""; // a half-typed password must not become visible
    dress();
    if (prompt) input.focus();
  });
  dress();

  return {
    form,
    /** @param {boolean} wanted Whether lines are said to the room, or else run as commands. */
    setChatting(wanted) {
      chatting = wanted;
      dress();
    },
  };
}
