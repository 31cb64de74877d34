// The page's side of a session: commands with their replies, and events. What lasts is in its store.

import { linesOf } from "./lines.js";
import { Socket } from "./socket.js";
import { Store } from "./store.js";

/** @import { GameInfo, Me } from "./http.js" */
/** @import { Line } from "./lines.js" */
/** @import { CommandDone, Packages, Prompt, RoomInfo } from "./packages.js" */

/**
 * Besides the packages: `text` is German for the player, `entered` follows each login and
 * reconnection, `moved` a walk on any of the player's connections, and `closed` a lost connection.
 * `unknown` says that the server has not accepted the cookie, and `prompted` whether the next line
 * is an answer.
 * @typedef {Packages & {
 *   text: Line[],
 *   entered: RoomInfo,
 *   moved: RoomInfo,
 *   prompted: Prompt | null,
 *   closed: {final: boolean, reason: string},
 *   unknown: null,
 * }} Events
 */

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {string} [code] Of a refusal.
 * @property {string} [text] Of a refusal.
 * @property {{[Name in keyof Packages]?: Packages[Name][]}} data By package, all that came while
 *   it ran. Of a package that also comes unasked, pick the one that you mean by its fields.
 * @property {string[]} lines The text that answered `ask`.
 */

/**
 * @typedef {object} Command
 * @property {string} line
 * @property {Reply["data"]} data As far as it has come.
 * @property {(reply: Reply) => void} settle
 */

/** @type {Reply} */
const OFFLINE = {
  ok: false,
  code: "offline",
  text: "Die Verbindung ist unterbrochen.",
  data: {},
  lines: [],
};

/** With these, a connection gets previews and changed lists without asking. */
const SUBSCRIPTIONS = ["vorschau an", "verfolge an"];

export class Client {
  store = new Store();
  /** @type {Prompt | null} */
  prompt = null;
  online = false;

  #events = new EventTarget();
  #socket = new Socket({
    text: (output) => this.#emit("text", linesOf(output)),
    data: (name, data) => this.#dataReceived(name, data),
    closed: (final, reason) => this.#closed(final, reason),
  });
  /** @type {Command[]} */
  #waiting = [];
  /** @type {Command | null} */
  #running = null;
  #clockError;

  /** @param {Me} me */
  constructor(me) {
    this.me = me;
    this.#clockError = Date.now() / 1000 - me.now;
  }

  get name() {
    return this.store.name;
  }

  connect() {
    this.#socket.open();
  }

  /** Unix time by the server's clock. */
  now() {
    return Date.now() / 1000 - this.#clockError;
  }

  /**
   * @param {string} name
   * @returns {GameInfo}
   */
  game(name) {
    const known = this.me.games.find((game) => game.name === name);
    // Records outlive the rooms that played their game.
    const limits = { min_players: 0, max_players: 0 };
    return known ?? { name, title: name, description: "", roles: {}, drawing: false, ...limits };
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(data: Events[Name]) => void} listener
   * @param {AbortSignal} [signal] Ends the listening.
   */
  on(name, listener, signal) {
    const unwrap = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, unwrap, { signal });
  }

  /**
   * Sends a command whose text the player gets to read.
   * @param {string} line
   */
  send(line) {
    return this.#enqueue(line);
  }

  /**
   * Sends a command whose text goes to the caller instead.
   * @param {string} line
   */
  ask(line) {
    return this.#enqueue(`@still ${line}`);
  }

  /**
   * Sends a move or a decision, which may come too late. The player gets to read its text, and only
   * the caller its refusal.
   * @param {string} line
   */
  async decide(line) {
    const reply = await this.ask(line);
    if (reply.lines.length) this.#emit("text", linesOf(reply.lines.join("\n")));
    return reply;
  }

  /**
   * Answers the open prompt. Commands wait meanwhile, or one would be taken for a password.
   * @param {string} line
   * @returns {Promise<Reply>}
   */
  answer(line) {
    return new Promise((settle) => {
      this.#waiting.unshift({ line, data: {}, settle });
      this.prompt = null;
      this.#sendNext();
    });
  }

  /**
   * @param {string} line
   * @returns {Promise<Reply>}
   */
  #enqueue(line) {
    if (!this.online) return Promise.resolve(OFFLINE);
    return new Promise((settle) => {
      // A line break would make two commands of one, and Ctrl-U or Backspace would erase its verb.
      this.#waiting.push({ line: line.replace(/\p{Cc}/gu, " "), data: {}, settle });
      this.#sendNext();
    });
  }

  /** One at a time, since any command may end in a prompt, which would take the next for its answer. */
  #sendNext() {
    if (this.#running || this.prompt) return;
    this.#running = this.#waiting.shift() ?? null;
    if (this.#running) this.#socket.send(this.#running.line);
  }

  /**
   * @param {keyof Packages} name
   * @param {any} data
   */
  #dataReceived(name, data) {
    const roomBefore = this.store.room?.id;
    this.store.take(name, data);
    if (this.#running) (this.#running.data[name] ??= []).push(data);
    if (name === "Room.Info") this.#roomReceived(data, roomBefore);
    else if (name === "Prompt") this.#promptReceived(data);
    else if (name === "Command.Done") this.#done(data);
    else if (name === "Notice" && data.type === "connection_idle") this.#stayConnected();
    this.#emit(name, data);
  }

  /**
   * @param {RoomInfo} room
   * @param {string | undefined} before
   */
  #roomReceived(room, before) {
    if (!this.online) {
      this.online = true;
      for (const line of SUBSCRIPTIONS) this.ask(line);
      this.#emit("entered", room);
    } else if (room.id !== before) {
      this.#emit("moved", room);
    }
  }

  /** Someone who only looks at the page sends nothing, and any line holds the connection open. */
  #stayConnected() {
    if (!document.hidden) this.ask("verfolge");
  }

  /** @param {Prompt} prompt */
  #promptReceived(prompt) {
    this.prompt = prompt;
    if (prompt.kind !== "name") return;
    this.#socket.close();
    this.#emit("unknown", null);
  }

  /** @param {CommandDone} done */
  #done({ ok, code, text, lines }) {
    const command = this.#running;
    this.#running = null;
    command?.settle({
      ok,
      code: code ?? undefined,
      text: text ?? undefined,
      data: command.data,
      lines: lines?.flatMap((line) => line.split("\n")) ?? [],
    });
    this.#emit("prompted", this.prompt);
    this.#sendNext();
  }

  /**
   * @param {boolean} final
   * @param {string} reason
   */
  #closed(final, reason) {
    for (const command of [this.#running, ...this.#waiting]) command?.settle(OFFLINE);
    this.#waiting = [];
    this.#running = this.prompt = null;
    this.online = false;
    this.#emit("prompted", null);
    this.#emit("closed", { final, reason });
  }

  /**
   * @param {string} name
   * @param {unknown} detail
   */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
