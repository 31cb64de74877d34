// What the operator has to say: a shutdown that lies ahead, and news until it has been read.

import { fill, h } from "../ui/dom.js";
import { shutdownWarning } from "../ui/german.js";
import { button, panel, row } from "../ui/parts.js";

const UNREAD = "news";
const READ = "news read";
const changes = new EventTarget();

/**
 * The server tells an account once, perhaps at a table, and a guest at every login.
 * @param {string} text
 */
export function keepNews(text) {
  if (text !== localStorage.getItem(READ)) localStorage.setItem(UNREAD, text);
  changes.dispatchEvent(new Event("change"));
}

/** @param {import("../router.js").Context} context */
export function houseNews({ client, signal }) {
  const element = h("div", { class: "stack wide" });

  function draw() {
    const text = localStorage.getItem(UNREAD);
    const { at, reason = "" } = client.store.shutdown ?? {};
    const dismiss = () => {
      localStorage.setItem(READ, text ?? "");
      localStorage.removeItem(UNREAD);
      draw();
    };
    element.hidden = !(text || at);
    fill(
      element,
      at ? h("div", { class: "banner" }, h("p", {}, shutdownWarning(at, reason))) : null,
      text &&
        panel("Neuigkeiten", h("p", { class: "own-words" }, text), row(button("Gelesen", dismiss))),
    );
  }

  changes.addEventListener("change", draw, { signal });
  client.store.watch(({ shutdown }) => shutdown, draw, signal);
  return element;
}
