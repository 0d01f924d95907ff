// Cards home against time, a line for each racer.

import { svg } from "./dom.js";
import { homeOn, steps } from "./runs.js";
import { hueOf } from "./standings.js";
import { clock } from "./words.js";

const [WIDTH, HEIGHT] = [420, 240];
const [LEFT, RIGHT, TOP, BOTTOM] = [26, WIDTH - 16, 10, HEIGHT - 24];
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const MOST_TICKS = 6;

export class Chart {
  #length;
  #lines;
  #cursor = svg("line", { class: "cursor", y1: TOP, y2: BOTTOM });

  constructor(parent, { result, runs, start }) {
    this.#length = Math.max(1000, result.seconds * 1000);
    const racers = result.players.toReversed(); // the winner is drawn last, on top
    this.#lines = new Map(racers.map((racer) => [racer.seat, this.#line(racer, steps(start, runs[racer.seat]))]));
    const frame = {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Cards home over time",
    };
    parent.append(svg("svg", frame, this.#axes(), this.#cursor, [...this.#lines.values()]));
  }

  /** Bring out one racer's line, and the moment that the replay has reached. */
  mark(seat, ms) {
    for (const [each, line] of this.#lines) line.classList.toggle("chosen", each === seat);
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, this.#x(ms));
  }

  #x(ms) {
    return LEFT + ((RIGHT - LEFT) * ms) / this.#length;
  }

  #y(home) {
    return BOTTOM - ((BOTTOM - TOP) * home) / 52;
  }

  #line(racer, run) {
    let [path, home, end] = [`M${LEFT} ${BOTTOM}`, 0, 0];
    for (const { ms, board } of run) {
      if (homeOn(board) !== home) path += `H${this.#x(ms)}V${this.#y((home = homeOn(board)))}`;
      end = ms;
    }
    const x = this.#x(racer.state === "racing" ? this.#length : end);
    const parts = [svg("path", { d: `${path}H${x}` }), svg("circle", { cx: x, cy: this.#y(home), r: 3.5 })];
    return svg("g", { class: "line", "--hue": hueOf(racer.seat) }, svg("title", {}, racer.name), parts);
  }

  #axes() {
    const parts = [0, 13, 26, 39, 52].flatMap((home) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: this.#y(home), y2: this.#y(home) }),
      svg("text", { x: LEFT - 6, y: this.#y(home) + 4, "text-anchor": "end" }, home),
    ]);
    const shortest = this.#length / 1000 / MOST_TICKS;
    const tick = 1000 * (TICK_SECONDS.find((each) => each >= shortest) ?? Math.ceil(shortest / 3600) * 3600);
    for (let ms = 0; ms <= this.#length; ms += tick) {
      parts.push(svg("text", { x: this.#x(ms), y: HEIGHT - 6, "text-anchor": "middle" }, clock(ms)));
    }
    return svg("g", { class: "axes" }, parts);
  }
}
