// Forms that send something and show a refusal, and the fields that several of them have.

import { openDialog } from "./dialogs.js";
import { h, submitted } from "./dom.js";
import { field } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @typedef {(fields: Record<string, string>) => Promise<{ok: boolean, text?: string}>} Send */

/** A phone's keyboard would take a name or a command for a misspelt word. */
export const UNCORRECTED = { spellcheck: "false", autocorrect: "off", autocapitalize: "none" };

/** A blank would make the rest of a name another word of the command. */
export const ONE_WORD = { pattern: "\\s*\\S+\\s*", title: "Ein Wort", ...UNCORRECTED };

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
    if (!ok) return (refusal.textContent = text);
    form.reset();
    form.closest("dialog")?.close();
  });
  // With "post", a form that is sent before its script runs puts no password into the address.
  return h("form", { class: "stack", method: "post", onsubmit }, ...children, refusal, submit);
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

/**
 * A password, with a button that shows it.
 * @param {string} label
 * @param {string} name
 * @param {"current-password" | "new-password"} autocomplete
 */
export function passwordField(label, name, autocomplete) {
  // An empty line would break off the server's question.
  const rules = { type: "password", required: true, pattern: ".*\\S.*", ...UNCORRECTED };
  const input = h("input", { name, autocomplete, ...rules });
  const show = h("button", { type: "button", "aria-pressed": "false" }, "Zeigen");
  show.addEventListener("click", () => {
    const shows = input.type === "password";
    input.type = shows ? "text" : "password";
    show.ariaPressed = `${shows}`;
  });
  return h("div", { class: "inline" }, field(label, input), show);
}
