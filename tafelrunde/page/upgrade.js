// Reloads the page once the server has a new release, at a moment when that disturbs nobody.

/** @import { Client } from "./server/client.js" */

const LOOK_EVERY_MS = 1000;

/** @param {Client} client */
export function reloadForRelease(client) {
  let timer = 0;

  function isQuiet() {
    /** @type {NodeListOf<HTMLInputElement>} */
    const fields = document.querySelectorAll("input:not([type=range]), textarea");
    const isWriting = Array.from(fields).some(({ value, defaultValue }) => value !== defaultValue);
    const isAsked = document.querySelector("[data-choice]") && !document.hidden;
    return client.online && !(isWriting || isAsked || document.querySelector("dialog[open]"));
  }

  addEventListener("filemissing", () => client.refresh().catch(() => {}));
  client.on("released", () => {
    timer ||= setInterval(() => isQuiet() && location.reload(), LOOK_EVERY_MS);
  });
}
