// A WebSocket that comes back by itself. Binary frames are terminal text, and text frames are GMCP.

/** @import { Packages } from "./packages.js" */

const ADDRESS =
  "ws?grafik=aus&breite=aus&farbe=an&glocke=aus&prompt=aus&hinweise=aus&chat=aus&blick=aus&kurz=aus";
const CLOSED_ON_PURPOSE = 1000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const PING_EVERY_MS = 20_000;
const ANSWER_WITHIN_MS = 8000;

/**
 * @typedef {object} Listener
 * @property {(output: string) => void} text
 * @property {(name: keyof Packages, data: any) => void} data
 * @property {(final: boolean, reason: string) => void} closed Unless final, a retry follows.
 * @property {() => Promise<unknown>} [reach] Rejects while the server does not answer HTTP.
 */

export class Socket {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #wanted = false;
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  #silence = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    // After a sleep or a change of network, a socket may look open and be dead.
    document.addEventListener("visibilitychange", () => this.#probe());
    addEventListener("online", () => this.#probe());
    setInterval(() => this.#probe(), PING_EVERY_MS);
  }

  open() {
    this.close();
    this.#wanted = true;
    const url = new URL(ADDRESS, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url, "gmcp.mudstandards.org"));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code, reason }) => this.#lose(code === CLOSED_ON_PURPOSE, reason);
    this.#expectAnswer();
  }

  close() {
    this.#wanted = false;
    clearTimeout(this.#retry);
    this.#heard();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {string} line */
  send(line) {
    this.#socket?.send(new TextEncoder().encode(`${line}\n`));
  }

  /** @param {ArrayBuffer | string} frame */
  #receive(frame) {
    this.#heard();
    if (typeof frame === "string") {
      this.#retryMs = FIRST_RETRY_MS;
      const [name] = /** @type {[keyof Packages]} */ (frame.split(" ", 1));
      this.#listener.data(name, JSON.parse(frame.slice(name.length) || "null"));
    } else {
      this.#listener.text(new TextDecoder().decode(frame));
    }
  }

  /**
   * @param {boolean} final
   * @param {string} reason
   */
  #lose(final, reason) {
    this.close();
    if (!final) {
      this.#wanted = true;
      this.#retryLater();
    }
    this.#listener.closed(final, reason);
  }

  #retryLater() {
    clearTimeout(this.#retry);
    // Spread out, so that a restarted server does not get everyone at the same moment.
    this.#retry = setTimeout(() => this.#reopen(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  /** Asks by HTTP first, since Firefox delays a WebSocket for up to a minute after failed ones. */
  async #reopen() {
    const reached = await Promise.resolve(this.#listener.reach?.()).then(
      () => true,
      () => false,
    );
    if (!this.#wanted || this.#socket) return;
    if (reached) this.open();
    else this.#retryLater();
  }

  #probe() {
    if (!this.#wanted || document.hidden) return;
    if (!this.#socket) {
      this.#reopen();
    } else if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send("Core.Ping");
      this.#expectAnswer();
    }
  }

  #expectAnswer() {
    this.#silence ||= setTimeout(() => this.#lose(false, ""), ANSWER_WITHIN_MS);
  }

  #heard() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }
}
