// The lines of chat, apart for each room and each person. This tab keeps them across a reload.

import { OPERATORS } from "../ui/names.js";
/** @import { Client } from "../server/client.js" */
/** @import { ChannelText } from "../server/packages.js" */

/** @typedef {ChannelText & {sent: number}} Said */

/**
 * @typedef {object} Conversation
 * @property {string} key
 * @property {string | null} partner Null for a room's.
 * @property {Said[]} lines
 * @property {number} unread
 * @property {string} draft
 */

const STORED = "chat";
const KEPT_LINES = 200;
const KEPT_CONVERSATIONS = 20;

let isKept = true;

/** For a logout, after which the next person at this browser must not find them. */
export function forgetConversations() {
  isKept = false;
  sessionStorage.removeItem(STORED);
}

export class Conversations {
  #client;
  /** @type {Conversation[]} The one that was used last comes last. */
  #all;
  #changes = new EventTarget();

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    const stored = JSON.parse(sessionStorage.getItem(STORED) ?? "null");
    this.#all = stored?.owner === client.me.name ? stored.all : [];
    client.on("Comm.Channel.Text", (said) => this.#hear(said));
    addEventListener("pagehide", () => isKept && this.#save());
  }

  /** That of the player's room. A later room may get the same id, and then has another name. */
  get ofRoom() {
    const { room } = this.#client.store;
    return this.#find(`room ${room?.id} ${room?.name}`, null);
  }

  /** @param {string} partner */
  with(partner) {
    return this.#find(`person ${partner}`, partner);
  }

  /** Those that the player can speak in from here. */
  get open() {
    const { store } = this.#client;
    const partners = this.#all.filter(({ partner }) => partner && !store.ignores(partner));
    return [this.ofRoom, ...partners.sort((one, other) => one.key.localeCompare(other.key))];
  }

  get unread() {
    return this.open.reduce((sum, { unread }) => sum + unread, 0);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#changes.addEventListener("change", listener);
  }

  changed() {
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} key
   * @param {string | null} partner
   */
  #find(key, partner) {
    const known = this.#all.find((each) => each.key === key);
    if (known) return known;
    const begun = { key, partner, lines: [], unread: 0, draft: "" };
    this.#all = [...this.#all, begun].slice(-KEPT_CONVERSATIONS);
    return begun;
  }

  /** @param {ChannelText} said */
  #hear(said) {
    const { channel, talker, listener, sent } = said;
    if (channel === "post") return;
    const own = talker === this.#client.name;
    const target =
      channel === "tell" && talker !== OPERATORS
        ? this.with(own ? (listener ?? "") : talker)
        : this.ofRoom;
    target.lines = [...target.lines, { ...said, sent: sent ?? this.#client.now() }].slice(
      -KEPT_LINES,
    );
    target.unread += Number(!own);
    this.#all = [...this.#all.filter((other) => other !== target), target];
    this.changed();
  }

  #save() {
    sessionStorage.setItem(STORED, JSON.stringify({ owner: this.#client.me.name, all: this.#all }));
  }
}
