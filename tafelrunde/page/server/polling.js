// For what the server sends only on request.

const EVERY_MS = 4000;

/**
 * Runs the task at once, and then again and again while the page is in view.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} task
 */
export async function repeat(signal, task) {
  for (let first = true; !signal.aborted; first = false) {
    if (first || !document.hidden) await task();
    await new Promise((resume) => setTimeout(resume, EVERY_MS));
  }
}
