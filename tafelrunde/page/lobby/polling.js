// For lists that the server sends only on request.

/** @import { Context } from "../router.js" */
/** @import { Packages } from "../server/packages.js" */

const EVERY_MS = 4000;

/**
 * Repeats a command while the screen is in view, and shows its package whenever that differs.
 * @template {keyof Packages} Name
 * @param {Context} context
 * @param {string} command
 * @param {Name} name
 * @param {(data: Packages[Name]) => void} show
 */
export async function poll({ client, signal }, command, name, show) {
  let shown = "";
  while (!signal.aborted) {
    if (!shown || !document.hidden) {
      const data = (await client.ask(command)).data[name]?.[0];
      if (data && JSON.stringify(data) !== shown) {
        shown = JSON.stringify(data);
        show(data);
      }
    }
    await new Promise((resume) => setTimeout(resume, EVERY_MS));
  }
}
