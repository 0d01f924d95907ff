// A WebSocket that mends itself. Scripts cannot see a socket's own pings, so it sends the protocol's.

import { Refusal } from "./api.js";

/** @import { Event, Request } from "../protocol.js" */
/** @typedef {{ type: "status" }} StatusChanged */

const PROTOCOL = 2;
const DEVICE_PATH = "/ws/device";
const PING_REF = 0; // requests count from 1
const PING_EVERY_MS = 2000;
const DOUBT_AFTER_MS = 1500;
const GIVE_UP_AFTER_MS = 5000;
const GIVE_UP_ON_WAKING_MS = 700;
const DIAL_MS = 6000;
const LONGEST_WAIT_MS = 4000;

const began = Date.now() - performance.now();
let slept = 0;

/** Milliseconds that never go back, and go on while the device sleeps, which `performance.now` may not. */
export function steadyTime() {
  const awake = performance.now();
  slept = Math.max(slept, Date.now() - began - awake);
  return awake + slept;
}

export class Connection {
  /** "doubtful" is online with a ping overdue. @type {"connecting" | "online" | "doubtful" | "closed"} */
  status = "closed";
  /** The server's last farewell, until it has welcomed us again. @type {Refusal | null} */
  farewell = null;
  /** The last round trip, in milliseconds. */
  lag = 0;
  /** When we were last online, or began to connect. */
  lostAt = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #watching = new AbortController();
  #deadline = 0;
  #pingedAt = 0;
  #failures = 0;
  #isOnlooker;
  #deliver;

  /** @param {boolean} isOnlooker @param {(event: Event | StatusChanged) => void} deliver */
  constructor(isOnlooker, deliver) {
    this.#isOnlooker = isOnlooker;
    this.#deliver = deliver;
  }

  get isOnline() {
    return this.status === "online" || this.status === "doubtful";
  }

  /** Connect afresh, and go on doing so until closed or sent away. */
  open() {
    this.#watchForWaking();
    this.farewell = null;
    this.#failures = 0;
    this.#dial();
  }

  close() {
    this.#watching.abort();
    this.#hangUp("closed");
  }

  /** Send now, or not at all: the caller repeats what matters after the next welcome. @param {Request} request */
  send(request) {
    if (this.isOnline) this.#socket?.send(JSON.stringify(request));
  }

  #dial() {
    this.#hangUp("connecting");
    const socket = new WebSocket(location.origin.replace("http", "ws") + DEVICE_PATH);
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, onlooker: this.#isOnlooker }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#dialLater();
    this.#socket = socket;
    this.#after(DIAL_MS, () => this.#dialLater());
  }

  /** Soon after a blip, then less often, and jittered so that a crowd does not come at once. */
  #dialLater() {
    this.#hangUp("connecting");
    const longest = Math.min(200 * 1.6 ** this.#failures++, LONGEST_WAIT_MS);
    this.#after((longest * (1 + Math.random())) / 2, () => this.#dial());
  }

  /** @param {"connecting" | "closed"} status */
  #hangUp(status) {
    clearTimeout(this.#deadline);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    if (this.status !== "connecting") this.lostAt = steadyTime();
    this.#setStatus(status);
  }

  /** @param {Event} event */
  #receive(event) {
    if (event.type === "bye") {
      this.farewell = new Refusal(event.code, event.message);
      return event.retry ? this.#dialLater() : this.close();
    }
    clearTimeout(this.#deadline);
    if (event.type === "welcome") {
      this.farewell = null;
      this.#pingedAt = 0;
      this.status = "online";
    }
    this.#setStatus("online");
    if (event.type !== "done" || event.ref !== PING_REF) return this.#deliver(event);
    if (this.#pingedAt) this.lag = performance.now() - this.#pingedAt;
    this.#pingedAt = 0;
    this.#failures = 0; // not at the welcome: a server may accept only to hang up
  }

  #ping() {
    this.#pingedAt ||= performance.now();
    this.send({ type: "ping", ref: PING_REF });
  }

  #beat() {
    if (this.status !== "online") return;
    this.#ping();
    this.#after(DOUBT_AFTER_MS, () => {
      this.#setStatus("doubtful");
      this.#after(GIVE_UP_AFTER_MS - DOUBT_AFTER_MS, () => this.#dial());
    });
  }

  /** After sleep a socket may look open and be dead, so it gets one short chance. */
  #wake() {
    if (!this.isOnline) return this.#dial();
    this.#pingedAt = 0;
    this.#ping();
    this.#after(GIVE_UP_ON_WAKING_MS + Math.min(this.lag, 300), () => this.#dial());
  }

  #watchForWaking() {
    this.#watching.abort();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    let beatAt = steadyTime();
    const wake = () => {
      beatAt = steadyTime();
      this.#wake();
    };
    // A laptop's lid gives no event, but leaves a gap between two beats. A hidden tab's timers have gaps anyway.
    const timer = setInterval(() => {
      const gap = steadyTime() - beatAt;
      if (gap > 3 * PING_EVERY_MS && !document.hidden) return wake();
      if (gap < PING_EVERY_MS) return;
      beatAt += gap;
      this.#beat();
    }, 250);
    signal.addEventListener("abort", () => clearInterval(timer));
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
  }

  /** There is one deadline at a time, and any message from the server lifts it. @param {number} ms @param {() => void} then */
  #after(ms, then) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(then, ms);
  }

  /** @param {Connection["status"]} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#deliver({ type: "status" });
  }
}
