// Everyone's cards home over the time of a race.

import { homeCount } from "../rules/board.js";
import { fill, h, svg } from "../shell/dom.js";
import { clockText } from "../shell/words.js";
import { seatColour, seatRound } from "../table/seats.js";
import { Recording } from "./recording.js";
import { placeMark, resultStyles } from "./standings.js";

/** @import { Replay, Standing } from "../protocol.js" */
/** @typedef {{ racer: Standing, points: number[][], until: number, home: number }} Line */

const MOST_NAMED = 10;
const NAME_HEIGHT = 23;
const DASHES = ["none", "7 4", "2 4", "9 3 2 3"];

export class RaceChart {
  element = h("figure", { class: "race-chart" });
  #cursor = h("div", { class: "now", hidden: true });
  #lines;
  #ms;
  #me;

  /** @param {Replay} replay @param {{ me?: string | null }} reader */
  constructor({ result, runs, start }, { me = null } = {}) {
    resultStyles();
    this.#me = me;
    const lastMoment = (/** @type {Standing} */ { seat, state }) =>
      Math.max(runs[seat].at(-1)?.[0] ?? 0, state === "racing" ? result.seconds * 1000 : 0);
    // A bot's game is recorded to its end, which may come long after the people's and would squeeze their lines.
    const people = result.players.filter((racer) => racer.kind === "person");
    this.#ms = Math.max(1000, ...people.map(lastMoment));
    this.#lines = result.players.map((racer) => {
      const run = runs[racer.seat].filter(([ms]) => ms <= this.#ms);
      const points = (start ? new Recording(start, run).frames : []).map(({ ms, board }) => [ms, homeCount(board)]);
      return { racer, points, home: points.at(-1)?.[1] ?? 0, until: Math.min(this.#ms, lastMoment(racer)) };
    });
    this.follow(null);
  }

  /** Bring a racer's line to the front. Of a crowd, only that one, the reader's and the first few have names. @param {number | null} seat */
  follow(seat) {
    const weight = (/** @type {Line} */ { racer }) => (racer.seat === seat ? 2 : racer.name === this.#me ? 1 : 0);
    const byWeight = [...this.#lines].sort((one, other) => weight(other) - weight(one));
    const [named, others] = [byWeight.slice(0, MOST_NAMED), byWeight.slice(MOST_NAMED)];
    const height = Math.max(8, named.length) * NAME_HEIGHT;
    const paths = [
      ...others.map((line) => this.#path(line, { class: "other" })),
      ...named
        .map((line) => this.#path(line, { class: line === named[0] && "first", ...strokeOf(line.racer.seat) }))
        .reverse(),
    ];
    const ends = named.map((line) => {
      const style = { left: `${(100 * line.until) / this.#ms}%`, bottom: `${(100 * line.home) / 52}%` };
      return h("span", { class: "end", style }, placeMark(line.racer));
    });
    const drawing = svg("svg", { viewBox: "0 0 1000 52", preserveAspectRatio: "none" }, paths);
    this.element.style.setProperty("--height", `${height}px`);
    fill(
      this.element,
      h(
        "div",
        { class: "cards", "aria-hidden": "true" },
        [52, 39, 26, 13, 0].map((count) => h("span", {}, count)),
      ),
      h("div", { class: "plot", "aria-hidden": "true" }, drawing, this.#cursor, ends.reverse()),
      names(named, height),
      h(
        "div",
        { class: "times", "aria-hidden": "true" },
        [0, 0.5, 1].map((part) => h("span", {}, clockText(this.#ms * part))),
      ),
      h("figcaption", {}, "Cards home over time", others.length > 0 && `. The other ${others.length} are grey.`),
    );
  }

  /** Mark a moment of the race. @param {number | null} ms */
  markTime(ms) {
    this.#cursor.hidden = ms === null || ms > this.#ms;
    this.#cursor.style.left = `${(100 * (ms ?? 0)) / this.#ms}%`;
  }

  /** @param {Line} line @param {Record<string, string | false>} attributes */
  #path({ racer, points, until }, attributes) {
    const x = (/** @type {number} */ ms) => ((1000 * ms) / this.#ms).toFixed(1);
    const steps = points.filter(([, home], at) => at > 0 && home !== points[at - 1][1]);
    const d = `M0 52${steps.map(([ms, home]) => `H${x(ms)}V${52 - home}`).join("")}H${x(until)}`;
    return svg("path", { d, ...attributes }, svg("title", {}, racer.name));
  }
}

/** @param {number} seat */
const strokeOf = (seat) => ({ stroke: seatColour(seat), "stroke-dasharray": DASHES[seatRound(seat) % DASHES.length] });

/** Each name as near to the height of its line's end as the others allow. @param {Line[]} lines @param {number} height */
function names(lines, height) {
  const sorted = [...lines].sort((one, other) => other.home - one.home || one.racer.place - other.racer.place);
  let used = 0;
  const items = sorted.map(({ racer, home }, at) => {
    const top = Math.max(used, Math.min(height * (1 - home / 52), height - (sorted.length - 1 - at) * NAME_HEIGHT));
    const style = { "margin-top": `${top - used}px` };
    used = top + NAME_HEIGHT;
    return h("li", { style }, placeMark(racer), h("bdi", {}, racer.name));
  });
  return h("ol", {}, items);
}
