// The page's side of a session: commands with their replies, and events. What lasts is in its store.

import { ServerClock } from "./clock.js";
import { Failure, request, whoAmI } from "./http.js";
import { linesOf } from "./lines.js";
import { Socket } from "./socket.js";
import { Store } from "./store.js";

/** @import { GameInfo, Me } from "./http.js" */
/** @import { Line } from "./lines.js" */
/** @import { CommandDone, Packages, Prompt, RoomInfo } from "./packages.js" */

/**
 * Besides the packages: `text` is German for the player, `entered` follows each login and
 * reconnection, `moved` a walk on any of the player's connections, and `closed` a lost connection.
 * `refused` says why the server has not accepted the cookie, `released` that it has a newer page,
 * and `prompted` whether the next line is an answer.
 * @typedef {Packages & {
 *   text: Line[],
 *   entered: RoomInfo,
 *   moved: RoomInfo,
 *   prompted: Prompt | null,
 *   closed: {final: boolean, reason: string},
 *   refused: string,
 *   released: null,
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
 * @property {boolean} [repeated] Whether the same line has gone through just before.
 */

/**
 * @typedef {object} Command
 * @property {string} line
 * @property {boolean} [secret] It may be a password.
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

/** A second tap on a button comes within this time. */
const DOUBLE_TAP_MS = 1500;
const CLOCK_CHECK_MS = 5000;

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
    reach: () => this.refresh(),
  });
  /** @type {Command[]} */
  #waiting = [];
  /** @type {Command | null} */
  #running = null;
  /** @type {Map<string, number>} The lines that have just gone through, and when. */
  #lately = new Map();
  #clock;
  /** Whether the page has let the server close this connection for being idle. */
  #dozing = false;

  /** @param {Me} me */
  constructor(me) {
    this.me = me;
    this.#clock = new ServerClock(me.now);
    if (!me.name) return;
    const refresh = () => this.online && this.refresh().catch(() => {});
    setInterval(() => this.#clock.inDoubt && refresh(), CLOCK_CHECK_MS);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      refresh();
      if (this.#dozing) this.#wake();
    });
  }

  /** Asks the server for its time and its release. Rejects if it does not answer. */
  async refresh() {
    const { now, release } = await whoAmI();
    this.#clock.set(now);
    if (release !== this.me.release) this.#emit("released", null);
  }

  get name() {
    return this.store.name;
  }

  connect() {
    this.#socket.open();
  }

  /** Unix time by the server's clock. */
  now() {
    return this.#clock.now();
  }

  /**
   * @param {string} name
   * @returns {GameInfo}
   */
  game(name) {
    const known = this.me.games.find((game) => game.name === name);
    // Records outlive the rooms that played their game.
    const limits = { min_players: 0, max_players: 0 };
    return (
      known ?? {
        name,
        title: name,
        description: "",
        roles: {},
        drawing: false,
        analysis: false,
        ...limits,
      }
    );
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
   * Asks for something public: by a command, or without a login by its route.
   * @param {string} line
   * @param {...(string | number)} route
   * @returns {Promise<Reply>}
   */
  async lookUp(line, ...route) {
    if (this.me.name) return this.ask(line);
    const parts = route.filter((part) => part !== "").map(encodeURIComponent);
    try {
      /** @type {{package: string, data: unknown}[]} */
      const messages = await request(["public", ...parts].join("/"));
      const data = Object.fromEntries(messages.map((each) => [each.package, [each.data]]));
      return { ok: true, data, lines: [] };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return { ok: false, code: "refused", text: error.message, data: {}, lines: [] };
    }
  }

  /**
   * Sends a command that asks questions, such as for a password, and answers them in turn.
   * @param {string} line
   * @param {...string} answers
   */
  async askWith(line, ...answers) {
    let reply = await this.ask(line);
    for (const answer of answers) if (reply.ok && this.prompt) reply = await this.answer(answer);
    if (this.prompt) await this.answer(""); // which breaks off
    return reply;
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
      this.#waiting.unshift({ line, secret: true, data: {}, settle });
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
      // Another tab has logged in as someone else, and the cookie is now theirs.
      if (this.name !== this.me.name) return location.reload();
      this.online = true;
      for (const line of SUBSCRIPTIONS) this.ask(line);
      this.#emit("entered", room);
    } else if (room.id !== before) {
      this.#emit("moved", room);
    }
  }

  /** Someone who only looks at the page, or waits for a game in another tab, sends nothing. */
  #stayConnected() {
    const { games, room } = this.store;
    this.#dozing = document.hidden && !games.length && !room?.game;
    if (!this.#dozing) this.ask("verfolge"); // any line holds the connection open
  }

  #wake() {
    this.#dozing = false;
    if (this.online) this.ask("verfolge");
    else this.connect();
  }

  /** @param {Prompt} prompt */
  #promptReceived(prompt) {
    this.prompt = prompt;
    if (prompt.kind !== "name") return;
    this.#socket.close();
    this.#emit("refused", this.store.refusal || "Deine Anmeldung gilt nicht mehr.");
  }

  /** @param {CommandDone} done */
  #done({ ok, code, text, lines }) {
    const command = this.#running;
    this.#running = null;
    const now = performance.now();
    for (const [line, at] of this.#lately) if (now - at > DOUBLE_TAP_MS) this.#lately.delete(line);
    const repeated = this.#lately.has(command?.line ?? "");
    if (ok && command && !command.secret) this.#lately.set(command.line, now);
    command?.settle({
      ok,
      repeated,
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
