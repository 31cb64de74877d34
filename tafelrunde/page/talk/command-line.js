// The field for commands, and for the questions that they lead to, such as a password.

import { renewLogin } from "../account/renew-login.js";
import { attempt } from "../ui/dialogs.js";
import { h, submitted } from "../ui/dom.js";
import { UNCORRECTED } from "../ui/forms.js";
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
  const input = h("input", { id: "line", enterkeyhint: "send", onkeydown: recall, ...UNCORRECTED });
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
  let prompt = client.prompt;

  async function send() {
    // The server's '!' would repeat whatever the page itself has sent last.
    const repeats = input.value.trim() === "!" && !prompt;
    const typed = repeats ? (history.at(-1) ?? "") : input.value;
    if (!typed.trim() && !prompt) return;
    input.value = "";
    if (prompt) {
      // While the last answer is on its way, a second one is dropped, and never run as a command.
      if (!client.prompt) return;
      const setsPassword = client.prompt.kind === "repeat_password";
      const { ok } = await client.answer(typed);
      if (ok && setsPassword) renewLogin(client, typed);
      return;
    }
    input.focus();
    const reply = command(typed);
    if (!client.online) attempt(reply);
    // What did not get through is given back, so that it need not be typed again.
    if ((await reply).code === "offline") input.value ||= typed;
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
    if (!step || prompt) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(history.length, recalled + step));
    input.value = history[recalled] ?? "";
  }

  function dress() {
    const question = prompt && (PROMPTS[prompt.kind] ?? ANSWER);
    label.textContent = question?.label ?? "Kommando";
    label.className = question ? "" : "sr-only";
    input.placeholder = question ? "" : "Kommando";
    input.type = prompt?.secret ? "password" : "text";
    input.autocomplete = question?.autocomplete ?? "off";
    cancel.hidden = !prompt;
  }

  client.on("prompted", (asked) => {
    // A form answers the questions that it leads to by itself.
    const next = prompt || form.contains(document.activeElement) ? asked : null;
    if (next === prompt) return;
    prompt = next;
    input.value = ""; // a half-typed password must not become visible
    dress();
    if (prompt) input.focus();
  });
  dress();

  return { form, input };
}
