// The page's side of a session: commands with their replies, events, and where the player is.

import { Agenda } from "./agenda.js";
import { Socket } from "./socket.js";

/** @import { GameInfo, Me } from "./http.js" */
/** @import { GameState, Packages, Prompt, RoomInfo } from "./packages.js" */

/**
 * Besides the packages: `text` is German for the player, `entered` follows each login and
 * reconnection, `moved` a walk, and `closed` a lost connection. `unknown` says that the server
 * has not accepted the cookie. `prompted` tells whether the next line is an answer, and `agenda`
 * that `Client.agenda` may have changed.
 * @typedef {Packages & {
 *   text: string[],
 *   entered: RoomInfo,
 *   moved: RoomInfo,
 *   prompted: Prompt | null,
 *   closed: {final: boolean, reason: string},
 *   unknown: null,
 *   agenda: null,
 * }} Events
 */

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {string} [code] Of a refusal.
 * @property {string} [text] Of a refusal.
 * @property {{[Name in keyof Packages]?: Packages[Name][]}} data What came with it, by package.
 * @property {string[]} lines The text that answered `ask`.
 */

/**
 * @typedef {object} Command
 * @property {string} line
 * @property {boolean} quiet
 * @property {Reply} reply As far as it has come.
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

/** Text that one of these follows is news, even while a quiet command waits for its answer. */
const NEWS = new Set(["Game.Event", "Comm.Channel.Text", "Offer", "Game.Challenge"]);

export class Client {
  /** @type {RoomInfo | null} */
  room = null;
  /** @type {GameState | null} */
  state = null;
  /** @type {Prompt | null} */
  prompt = null;
  online = false;

  #events = new EventTarget();
  #socket = new Socket({
    text: (lines) => this.#textReceived(lines),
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
    this.agenda = new Agenda(this, () => this.#emit("agenda", null));
  }

  get name() {
    return this.me.name ?? "";
  }

  connect() {
    this.#socket.open();
  }

  /** Unix time by the server's clock. */
  now() {
    return Date.now() / 1000 - this.#clockError;
  }

  /** Whether the player has a place at this room's table, in a game or signed up for one. */
  get seated() {
    return this.state !== null && this.state.you !== null && this.state.phase !== "over";
  }

  /** Whether the player sits in a live game here, from which they cannot walk away. */
  get bound() {
    return this.seated && this.state?.phase === "running" && !this.state.parked;
  }

  /** Whether the player would lose something by walking out: a place, or the room for friends. */
  get attached() {
    const { room, state } = this;
    if (state?.parked) return false;
    return this.seated || Boolean(room?.own && (room.private || state?.phase === "lobby"));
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
   * For news that comes in words alone, without a package.
   * @param {(line: string) => boolean} isNews
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  onLine(isNews, listener, signal) {
    this.on("text", (lines) => lines.some(isNews) && listener(), signal);
  }

  /**
   * Sends a command whose text the player gets to read.
   * @param {string} line
   */
  send(line) {
    return this.#enqueue(line, false);
  }

  /**
   * Sends a command whose text goes to the caller instead.
   * @param {string} line
   */
  ask(line) {
    return this.#enqueue(line, true);
  }

  /**
   * Answers the open prompt. Commands wait meanwhile, or one would be taken for a password.
   * @param {string} line
   * @returns {Promise<Reply>}
   */
  answer(line) {
    return new Promise((settle) => {
      this.#waiting.unshift({ line, quiet: false, reply: emptyReply(), settle });
      this.prompt = null;
      this.#sendNext();
    });
  }

  /**
   * @param {string} line
   * @param {boolean} quiet
   * @returns {Promise<Reply>}
   */
  #enqueue(line, quiet) {
    if (!this.online) return Promise.resolve(OFFLINE);
    return new Promise((settle) => {
      // A line break would make two commands of one, and Ctrl-U or Backspace would erase its verb.
      this.#waiting.push({
        line: line.replace(/\p{Cc}/gu, " "),
        quiet,
        reply: emptyReply(),
        settle,
      });
      this.#sendNext();
    });
  }

  /** One at a time, so that whatever arrives can be laid to its command. */
  #sendNext() {
    if (this.#running || this.prompt) return;
    this.#running = this.#waiting.shift() ?? null;
    if (this.#running) this.#socket.send(this.#running.line);
  }

  /** @param {string[]} lines */
  #textReceived(lines) {
    if (this.#running?.quiet) this.#holdBack(lines);
    else this.#emit("text", lines);
  }

  /**
   * A command's own text is the last before its `Command.Done`, so any earlier one is let through.
   * @param {string[]} lines
   */
  #holdBack(lines) {
    const reply = this.#running?.reply;
    if (!reply) return;
    if (reply.lines.length) this.#emit("text", reply.lines);
    reply.lines = lines;
  }

  /**
   * @param {string} name
   * @param {any} data
   */
  #dataReceived(name, data) {
    if (NEWS.has(name)) this.#holdBack([]);
    if (this.#running) {
      (this.#running.reply.data[/** @type {keyof Packages} */ (name)] ??= []).push(data);
    }
    if (name === "Char.Name") this.me.name = data.name;
    else if (name === "Game.State") this.state = data;
    else if (name === "Room.Info") this.#roomReceived(data);
    else if (name === "Prompt") this.#promptReceived(data);
    else if (name === "Command.Done") this.#done(data);
    this.#emit(name, data);
  }

  /** @param {RoomInfo} room */
  #roomReceived(room) {
    const moved = room.id !== this.room?.id;
    this.room = room;
    if (moved || !this.online) this.state = null;
    if (!this.online) {
      this.online = true;
      this.#emit("entered", room);
    } else if (moved) {
      this.#emit("moved", room);
    }
  }

  /** @param {Prompt} prompt */
  #promptReceived(prompt) {
    this.prompt = prompt;
    if (prompt.kind !== "name") return;
    this.#socket.close();
    this.#emit("unknown", null);
  }

  /** @param {Packages["Command.Done"]} done */
  #done(done) {
    const command = this.#running;
    this.#running = null;
    command?.settle({ ...command.reply, ...done });
    this.#emit("prompted", this.prompt);
    this.#sendNext();
  }

  /**
   * @param {boolean} final
   * @param {string} reason
   */
  #closed(final, reason) {
    this.#holdBack([]);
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

/** @returns {Reply} */
const emptyReply = () => ({ ok: true, data: {}, lines: [] });
