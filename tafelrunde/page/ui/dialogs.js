// What interrupts: dialogs, and short notices that go away by themselves.

import { h } from "./dom.js";
import { button, row } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @import { Reply } from "../server/client.js" */

const NOTICE_MS = 4000;
const READING_MS_A_LETTER = 50;

/** @type {Map<HTMLElement, HTMLElement>} What stays on top, and its place while no dialog is open. */
const homes = new Map();

/**
 * Has an element move into the topmost dialog, which would otherwise cover it and make it inert.
 * @param {HTMLElement} element
 * @returns {HTMLElement} Its place while there is none.
 */
export function keepOnTop(element) {
  const home = h("div", {}, element);
  homes.set(element, home);
  return home;
}

function raise() {
  const top = Array.from(document.querySelectorAll("dialog[open]")).at(-1);
  for (const [element, home] of homes) (top ?? home).prepend(element);
}

const shownNotice = h("div", { class: "notices", role: "alert" });
export const notices = keepOnTop(shownNotice);

/** @param {string} text */
export function notify(text) {
  if (!text) return;
  const notice = h("p", {}, text);
  shownNotice.replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS + text.length * READING_MS_A_LETTER);
}

/**
 * Shows why a command was refused, if it was.
 * @param {Promise<Reply>} sent
 * @returns {Promise<boolean>} Whether it went through.
 */
export async function attempt(sent) {
  const { ok, code, text = "", repeated } = await sent;
  // A second answer, by a double tap or from another device, is nothing to tell anyone about.
  if (!ok && code !== "stale" && !repeated) notify(text);
  return ok;
}

/**
 * A tap beside it closes it, unless it holds a form, whose text would be lost.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const close = h(
    "button",
    { class: "quiet close", "aria-label": "Schließen", onclick: () => dialog.close() },
    "×",
  );
  const onclose = () => {
    dialog.remove();
    raise();
  };
  const onclick = (/** @type {MouseEvent} */ { target, detail }) =>
    target === dialog && detail < 2 && !dialog.querySelector("form") && dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose, onclick },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body", tabindex: 0 }, ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  raise();
  return dialog;
}

/** Closes all but those in which the player has begun to write a longer text. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    if (!dialog.querySelector("textarea")?.value) dialog.close();
}

/**
 * @param {string} deed What the player is about to do, which also labels the button.
 * @param {string} consequence
 * @returns {Promise<boolean>} Whether they want to.
 */
export function confirmed(deed, consequence) {
  const dialog = openDialog(
    `${deed}?`,
    h("p", {}, consequence),
    row(
      button(deed, () => dialog.close("yes"), "primary"),
      button("Lieber nicht", () => dialog.close()),
    ),
  );
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes")),
  );
}
