// Tells the server whether anyone looks at the page, so that it pushes and mails only what they miss.

/** @import { Client } from "./server/client.js" */

/** The server takes a touch to hold for two minutes. */
const MS_BETWEEN_REPORTS = 20_000;

/** @param {Client} client */
export function reportGlances(client) {
  if (client.me.guest) return;
  let reported = -Infinity;
  /** Opening the page is a touch, but a reconnection by itself is none. */
  let touched = performance.now();

  function report() {
    if (document.hidden || !client.online || touched < reported + MS_BETWEEN_REPORTS) return;
    reported = touched;
    client.ask("blick an");
  }

  function touch() {
    touched = performance.now();
    report();
  }

  /** The next touch is reported at once. */
  const startOver = () => (reported = -Infinity);

  for (const name of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(name, touch, { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", () => {
    startOver();
    if (document.hidden) client.ask("blick aus");
    else touch();
  });
  const arrive = () => {
    startOver();
    if (performance.now() - touched < MS_BETWEEN_REPORTS) report();
  };
  client.on("entered", arrive);
  client.on("moved", arrive);
}
