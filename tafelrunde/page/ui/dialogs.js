// What interrupts: dialogs, and short notices that go away by themselves.

import { h } from "./dom.js";
import { button, row } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @import { Reply } from "../server/client.js" */

const NOTICE_MS = 4000;
const READING_MS_A_LETTER = 50;

export const notices = h("div", { class: "notices", role: "alert" });

/** @param {string} text */
export function notify(text) {
  const notice = h("p", {}, text);
  notices.replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS + text.length * READING_MS_A_LETTER);
}

/**
 * Shows why a command was refused, if it was.
 * @param {Promise<Reply>} sent
 * @returns {Promise<boolean>} Whether it went through.
 */
export async function attempt(sent) {
  const { ok, code, text = "" } = await sent;
  // A second answer, by a double tap or from another device, is nothing to tell anyone about.
  if (!ok && code !== "stale") notify(text);
  return ok;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const close = h(
    "button",
    { class: "quiet close", "aria-label": "Schließen", onclick: () => dialog.close() },
    "×",
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body", tabindex: 0 }, ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} deed What the player is about to do, which also labels the button.
 * @param {string} consequence
 * @param {() => unknown} proceed
 */
export function confirmFirst(deed, consequence, proceed) {
  const yes = () => {
    dialog.close();
    proceed();
  };
  const no = button("Lieber nicht", () => dialog.close());
  const dialog = openDialog(
    `${deed}?`,
    h("p", {}, consequence),
    row(button(deed, yes, "primary"), no),
  );
}
