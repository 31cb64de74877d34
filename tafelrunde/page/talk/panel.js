// Narration, chat and the command line: a column on a wide screen, and a drawer on a narrow one.

import { h } from "../ui/dom.js";
import { switcher } from "../ui/parts.js";
import { commandLine } from "./command-line.js";
import { textLog } from "./log.js";
import { offerBar } from "./offer.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {HTMLElement} main
 */
export function talkPanel(client, main) {
  const log = textLog(client);
  const line = commandLine(client, (typed) => {
    setOpen(true);
    log.echo(typed);
  });
  const views = [
    ["all", "Verlauf"],
    ["chat", "Chat"],
  ];
  const tabs = switcher("Ansicht", views, setView);
  const unread = h("span", { class: "badge" });
  tabs.lastElementChild?.append(unread);
  const handle = h("button", {
    class: "quiet handle",
    "aria-label": "Verlauf ausklappen",
    "aria-expanded": "false",
    onclick: () => setOpen(!panel.classList.contains("open")),
  });
  /** @type {HTMLElement} */
  const panel = h(
    "aside",
    { class: "talk", "aria-label": "Verlauf, Chat und Eingabezeile" },
    tabs,
    handle,
    ...log.elements,
    offerBar(client),
    line.form,
  );

  /** @param {boolean} open */
  function setOpen(open) {
    panel.classList.toggle("open", open);
    handle.setAttribute("aria-expanded", String(open));
    log.scrollToEnd();
  }

  /** @param {string} view */
  function setView(view) {
    panel.classList.toggle("chatting", view === "chat");
    line.setChatting(view === "chat");
    if (view === "chat") unread.textContent = "";
    setOpen(true);
  }

  client.on("Comm.Channel.Text", ({ channel, talker }) => {
    if (channel === "post" || talker === client.name || panel.classList.contains("chatting"))
      return;
    unread.textContent = String(Number(unread.textContent) + 1);
  });
  client.on("prompted", (prompt) => prompt && setOpen(true));
  client.on("moved", () => setOpen(false));
  client.on("Game.Event", ({ type }) => type === "started" && setOpen(false));
  // Whoever turns to the screen above is done with the drawer.
  main.addEventListener("click", () => panel.classList.contains("open") && setOpen(false));
  return panel;
}
