// The drawer with the chat, the log and the command line: a sheet on a phone, and a column beside
// the screen where there is room.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";
import { chatPane } from "./chat.js";
import { commandLine } from "./command-line.js";
import { Conversations } from "./conversations.js";
import { textLog } from "./log.js";
import { liveRegions } from "./speech.js";

/** @import { Client } from "../server/client.js" */

const KEPT_OPEN = "drawer";
const BESIDE = matchMedia("(min-width: 1000px)");

export class Drawer {
  #conversations;
  #chat;
  #log;
  #line;
  #panes;
  #tabs;
  #aside;
  /** @type {"chat" | "log"} */
  #view = "chat";
  /** @type {Element | null} What had the focus before the drawer was opened. */
  #opener = null;

  /**
   * @param {Client} client
   * @param {HTMLElement} main
   */
  constructor(client, main) {
    this.#conversations = new Conversations(client);
    this.#chat = chatPane(client, this.#conversations);
    this.#log = textLog(client);
    this.#line = commandLine(client, this.#log.echo);
    this.#panes = {
      chat: this.#chat.element,
      log: h("div", { class: "pane" }, this.#log.element, this.#line.form),
    };
    this.#tabs = {
      chat: button("Chat", () => this.open("chat")),
      log: button("Verlauf", () => this.open("log")),
    };
    const yourTurn = button("Du bist dran", () => this.setOpen(false), "primary");
    yourTurn.classList.add("your-turn");
    const close = button("×", () => this.setOpen(false), "quiet");
    close.classList.add("close");
    close.ariaLabel = "Chat und Verlauf schließen";
    const tabs = h("div", { class: "switcher" }, Object.values(this.#tabs));
    this.#aside = h(
      "aside",
      { class: "talk", "aria-label": "Chat und Verlauf", hidden: true },
      h("div", { class: "talk-head" }, tabs, yourTurn, close),
      Object.values(this.#panes),
    );
    this.elements = [this.#aside, liveRegions(client)];
    this.#show("chat");
    this.setOpen(BESIDE.matches && localStorage.getItem(KEPT_OPEN) !== null);

    const giveWay = () => !BESIDE.matches && this.setOpen(false);
    this.#conversations.onChange(() => this.#count());
    client.store.watch(
      ({ state }) => !state?.legal.length,
      (waits) => (yourTurn.hidden = waits),
    );
    client.on("Game.Event", ({ type }) => type === "started" && giveWay());
    client.on("moved", giveWay);
    main.addEventListener("pointerdown", giveWay);
    addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  /** A button that opens and shuts the drawer, with the number of unread lines of chat. */
  button() {
    const badge = h("span", { class: "badge" }, this.#unread());
    const toggle = () => (this.#aside.hidden ? this.open("chat") : this.setOpen(false));
    const control = button(
      [icon("chat"), h("span", { class: "label" }, "Chat"), " ", badge],
      toggle,
    );
    control.classList.add("talk-toggle");
    control.ariaExpanded = `${!this.#aside.hidden}`;
    return control;
  }

  /** @param {"chat" | "log"} view */
  open(view) {
    if (this.#aside.hidden) this.#opener = document.activeElement;
    this.#show(view);
    this.setOpen(true);
    // On a phone the field would call up the keyboard, over the lines that are to be read.
    const field = view === "chat" ? this.#chat.input : this.#line.input;
    (matchMedia("(pointer: fine)").matches ? field : this.#tabs[view]).focus();
  }

  /** @param {string} name Opens the private conversation with this person. */
  talkTo(name) {
    this.#chat.choose(name);
    this.open("chat");
  }

  /** @param {boolean} open */
  setOpen(open) {
    const hadFocus = this.#aside.contains(document.activeElement);
    this.#aside.hidden = !open;
    if (BESIDE.matches && open) localStorage.setItem(KEPT_OPEN, "");
    else if (BESIDE.matches) localStorage.removeItem(KEPT_OPEN);
    for (const toggle of document.querySelectorAll(".talk-toggle")) toggle.ariaExpanded = `${open}`;
    this.#chat.setShown(open && this.#view === "chat");
    this.#log.scrollToEnd();
    if (!open && hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  /** @param {"chat" | "log"} view */
  #show(view) {
    this.#view = view;
    for (const name of /** @type {const} */ (["chat", "log"])) {
      this.#panes[name].hidden = name !== view;
      this.#tabs[name].ariaPressed = `${name === view}`;
    }
  }

  #unread() {
    const count = this.#conversations.unread;
    return count ? `${count}` : "";
  }

  #count() {
    for (const badge of document.querySelectorAll(".talk-toggle .badge"))
      badge.textContent = this.#unread();
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    if (!this.#aside.isConnected || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") this.setOpen(false);
    const isWriting = /** @type {Element} */ (event.target).matches(
      "input:not([type=range]), textarea",
    );
    if (event.key !== "/" || isWriting || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.open("log");
    this.#line.input.focus();
  }
}
