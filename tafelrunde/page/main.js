// The start: the entrance for someone who is not logged in, and then the hall and all beyond it.

import { watchTurn } from "./attention.js";
import { connectionNotice } from "./connection-notice.js";
import { header } from "./header.js";
import { currentRoute, startRouter } from "./router.js";
import { entrance } from "./screens/entrance.js";
import { Client } from "./server/client.js";
import { whoAmI } from "./server/http.js";
import { talkPanel } from "./talk/panel.js";
import { attempt, notices } from "./ui/dialogs.js";
import { h } from "./ui/dom.js";

/** @import { Me } from "./server/http.js" */

const RETRY_MS = 2000;

/**
 * @param {Me} me
 * @param {string} [command] What the visitor chose at the entrance.
 */
function enter(me, command) {
  const client = new Client(me);
  const main = h("main", { tabindex: -1 });
  const talk = talkPanel(client, main);
  document.body.className = "inside";
  document.body.replaceChildren(header(client), connectionNotice(client), main, talk, notices);
  startRouter(client, main, watchTurn(client));
  client.on("entered", () => {
    if (command) attempt(client.send(command));
    command = undefined;
  });
  client.connect();
}

async function start() {
  let me;
  try {
    me = await whoAmI();
  } catch (error) {
    const waiting = `${/** @type {Error} */ (error).message} Die Seite versucht es weiter.`;
    document.body.replaceChildren(h("main", { class: "screen" }, h("h1", {}, waiting)));
    setTimeout(start, RETRY_MS);
    return;
  }
  document.title = me.server;
  if (me.name) enter(me);
  else document.body.replaceChildren(entrance(me, currentRoute().welcome, enter), notices);
}

start();
