// A race as this browser sees it: the state machines of `sync`, with a clock, a connection and storage.

import { recall, store } from "../shell/settings.js";
import { ClockSync } from "../sync/clock.js";
import { RunSync } from "../sync/run.js";
import { steadyTime } from "./connection.js";

/** @import { Event, GameLost, RaceResult, RaceState, Splits, WatchedBoard } from "../protocol.js" */
/** @import { Verb } from "../rules/game.js" */
/** @import { Action, Update } from "../sync/run.js" */

// A server reads a burst of 300 messages and then 50 a second. Our pings queue behind whatever we send beyond that.
const BURST = 200;
const PACE_MS = 25;

export class LiveRace {
  /** @type {RaceResult | null} */
  result = null;
  /** The board that `watch` asked for. @type {WatchedBoard | null} */
  watched = null;
  /** The assist's warning, for as long as it holds. @type {GameLost | null} */
  lost = null;
  /** Our pace against our best time. @type {Splits | null} */
  splits = null;
  /** Waiting to be sent. @type {Action[]} */
  #backlog = [];
  #sentUntil = 0;
  #timer = 0;
  #clock;
  #key;
  #send;

  /**
   * Pass the same `state` to `receive` next.
   * @param {RaceState} state @param {string} room @param {(action: Action) => void} send
   */
  constructor(state, room, send) {
    this.terms = state;
    /** By seat, as the server last told it. */
    this.progress = new Map(state.progress.map((each) => [each.seat, each]));
    this.#clock = new ClockSync(state.clock, steadyTime());
    this.#key = `moves:${room}`;
    this.#send = send;
    const saved = recall(this.#key);
    try {
      this.run = new RunSync(state, saved?.race === state.race && saved.seat === state.run?.seat ? saved : null);
    } catch {
      this.run = new RunSync(state); // what was saved is no game on this deal
    }
  }

  get paused() {
    return this.#clock.paused;
  }

  /** Milliseconds on the race clock. */
  get elapsed() {
    return this.result ? this.result.seconds * 1000 : this.#clock.elapsed(steadyTime());
  }

  /** Milliseconds until the time limit or the end of the grace period, if there is either. */
  get remaining() {
    const { deadline } = this.#clock;
    return deadline === null ? null : Math.max(0, deadline - this.elapsed);
  }

  /** @param {Verb} verb @param {string[]} moves */
  act(verb, moves = []) {
    const update = this.run.act(verb, moves, this.#clock.stamp(steadyTime()));
    if (verb !== "play") this.lost = null;
    this.#save();
    this.#carryOut(update);
  }

  /** Returns why moves were taken back, if any were. @param {Event} event */
  receive(event) {
    if (event.type === "result" && event.result.id === this.terms.race) this.result = event.result;
    if ("race" in event && event.race === this.terms.race) {
      if (event.type === "board") this.watched = event;
      if (event.type === "splits") this.splits = event;
      if (event.type === "lost" && event.n === this.run.latest) this.lost = event;
      if (event.type === "race" || event.type === "refused") this.lost = null;
      if (event.type === "race" || event.type === "progress") {
        this.#clock.follow(event.clock, steadyTime());
        for (const each of event.type === "race" ? event.progress : event.racers) this.progress.set(each.seat, each);
      }
    }
    const update = this.run.receive(event);
    if (update.confirmed?.length || update.reason) this.#save();
    this.#carryOut(update);
    return update.reason;
  }

  disconnected() {
    this.run.disconnected();
    this.#backlog = [];
  }

  #save() {
    const { race, seat, pending, saved } = this.run;
    store(this.#key, pending.length ? { race, seat, ...saved } : null);
  }

  /** @param {Update} update */
  #carryOut({ send = [], reason }) {
    this.#backlog = reason ? send : this.#backlog.concat(send);
    this.#flush();
  }

  /** It never waits for acknowledgements: a server whose disk fails gives none, but times each action as it comes. */
  #flush() {
    clearTimeout(this.#timer);
    const now = performance.now();
    while (this.#backlog.length && this.#sentUntil < now + BURST * PACE_MS) {
      this.#sentUntil = Math.max(this.#sentUntil, now) + PACE_MS;
      this.#send(/** @type {Action} */ (this.#backlog.shift()));
    }
    if (this.#backlog.length) this.#timer = setTimeout(() => this.#flush(), PACE_MS);
  }
}
