// Talks to the match server by websocket, or by HTTP while there is no socket.
import { pause, post, ShutOut } from "../../board/widget/http.js";
import { reloadAfterHandover } from "../../kit/handover.js";
/** @import {Command} from "../../board/types.js" */
/** @import {Reply, State} from "../types.js" */

const REPLY_WITHIN_MS = 4000;
const POLL_MS = 2000;
const SILENCE_MS = 20000;
const LONGEST_RETRY_MS = 15000;
const REVOKED = 4403;

/** @typedef {"online" | "offline" | "closed" | "signed-out"} Status */

/** `crypto.randomUUID` is missing on a classroom's plain HTTP. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Whether the socket has delivered anything: some proxies accept one and then stay silent. */
  #live = false;
  #failures = 0;
  #retryAt = 0;
  #heardAt = 0;
  #polling = false;
  #closed = false;
  /** @type {Map<string, (reply: Reply | null) => void>} */
  #awaited = new Map();

  /**
   * @param {{socket: string, command: string}} urls
   * @param {object} page
   * @param {() => {version?: number, moves: number}} page.held What the page already has.
   * @param {(state: State) => void} page.onState
   * @param {(status: Status) => void} page.onStatus
   */
  constructor(urls, page) {
    this.urls = urls;
    this.page = page;
  }

  start() {
    const wake = () => {
      this.#retryAt = this.#heardAt = 0;
      this.#polling = false; // a reply on its way may tell of the time before the sleep
      this.#tick();
    };
    window.addEventListener("online", wake);
    window.addEventListener("pageshow", ({ persisted }) => persisted && wake());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    window.addEventListener("offline", () => {
      this.#dropSocket();
      this.sync();
    });
    this.#open();
    setTimeout(() => this.#tick(), POLL_MS / 4);
    setInterval(() => this.#tick(), POLL_MS);
  }

  sync() {
    return this.ask({ type: "sync", ...this.page.held() });
  }

  /**
   * Send a command once by each route at most. Null if neither answered.
   * @param {Command} command
   * @returns {Promise<Reply | null>}
   */
  async ask(command, id = newId()) {
    if (this.#closed) return null;
    const message = { ...command, id };
    return (this.#live && (await this.#askSocket(message))) || this.#askHttp(message);
  }

  /**
   * Send a command until the server has dealt with it. Null only if this device is shut out.
   * @param {Command} command
   * @param {(message: string) => void} onDelay Told why, if the server asks to try again.
   */
  async insist(command, id = newId(), onDelay = () => {}) {
    while (!this.#closed) {
      const reply = await this.ask(command, id);
      if (reply?.type === "error" && reply.code === "unavailable") onDelay(reply.message);
      else if (reply) return reply;
      await pause(POLL_MS);
    }
    return null;
  }

  get closed() {
    return this.#closed;
  }

  get pushes() {
    return this.#live;
  }

  async #tick() {
    if (this.#closed) return;
    if (!this.#socket && Date.now() >= this.#retryAt) this.#open();
    const due = !this.#live || Date.now() - this.#heardAt > SILENCE_MS;
    if (!due || this.#polling) return;
    this.#polling = true;
    await this.sync().finally(() => (this.#polling = false));
  }

  #open() {
    const socket = new WebSocket(
      new URL(this.urls.socket, location.href).href.replace(/^http/, "ws"),
    );
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      this.#live = true;
      this.#failures = 0;
      this.#receive(JSON.parse(data));
    };
    socket.onclose = ({ code }) => (code === REVOKED ? this.#reload() : this.#dropSocket());
    setTimeout(
      () => this.#socket === socket && !this.#live && this.#dropSocket(),
      2 * REPLY_WITHIN_MS,
    );
  }

  #dropSocket() {
    const socket = this.#socket;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
    this.#live = false;
    // Spread out, so that a whole class does not return in the same instant.
    const wait = Math.min(500 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retryAt = Date.now() + wait * (0.5 + Math.random());
    for (const settle of this.#awaited.values()) settle(null);
  }

  #reload() {
    this.#closed = true;
    reloadAfterHandover();
  }

  /** @param {ShutOut} why */
  #close({ signedOut }) {
    this.#closed = true;
    this.#dropSocket();
    this.page.onStatus(signedOut ? "signed-out" : "closed");
  }

  /**
   * @param {Command & {id: string}} message
   * @returns {Promise<Reply | null>}
   */
  #askSocket(message) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#dropSocket(), REPLY_WITHIN_MS);
      this.#awaited.set(message.id, (reply) => {
        clearTimeout(timer);
        this.#awaited.delete(message.id);
        resolve(reply);
      });
      this.#socket?.send(JSON.stringify(message));
    });
  }

  /** @param {Command} message */
  async #askHttp(message) {
    try {
      /** @type {Reply | null} */
      const reply = await post(this.urls.command, message);
      if (reply) this.#receive(reply);
      else if (!this.#live && !this.#closed) this.page.onStatus("offline");
      return reply;
    } catch (error) {
      if (!(error instanceof ShutOut)) throw error;
      this.#close(error);
      return null;
    }
  }

  /** @param {Reply} message */
  #receive(message) {
    if (this.#closed) return;
    this.#heardAt = Date.now();
    this.page.onStatus("online");
    if (message.type === "state") this.page.onState(message);
    if (message.re) this.#awaited.get(message.re)?.(message);
  }
}
