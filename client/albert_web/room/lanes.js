// A bar for each racer, in the order of their places.

import { h, setText } from "../shell/dom.js";
import { counted, timeText } from "../shell/words.js";
import { seatColour } from "../table/seats.js";

/** @import { Entry } from "./standing.js" */
/**
 * @typedef {object} Lane
 * @property {number} seat Names the lane, and gives its colour.
 * @property {number | string} place
 * @property {string} name
 * @property {number} home
 * @property {number} best
 * @property {string} figure What stands at its end.
 * @property {string} look A class: "done", "out", "away" or none.
 * @property {string} [extra] A further column or line.
 */

/** @type {Record<string, string>} */
const WHY_OUT = { resigned: "resigned", lost: "no move left" };

/** @param {Entry} entry @param {boolean} isRoomy @returns {Lane} */
export function laneOf(entry, isRoomy = false) {
  const { finish_ms, state, connected, home, best } = entry;
  const out = WHY_OUT[state] ?? (state === "racing" && !connected ? "offline" : "");
  const cards = isRoomy && best > home ? `${home}, best so far ${best}` : `${home}`;
  const figure = finish_ms === null ? [isRoomy && out, cards].filter(Boolean).join(" · ") : timeText(finish_ms / 1000);
  return { ...entry, figure, look: finish_ms === null ? out && (state === "racing" ? "away" : "out") : "done" };
}

/** All else that is known of a racer's board. @param {Entry} entry */
export function boardInWords({ moves, empty, reserve, finish_ms }) {
  return counted(moves, "move") + (finish_ms === null ? ` · ${counted(empty, "space")} · ${reserve} in reserve` : "");
}

export class Lanes {
  element = h("ol", { class: "lanes", "aria-label": "Racers, with their cards home" });
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #linkTo;

  /** @param {(seat: number) => string} [linkTo] Where a tap on a lane leads. */
  constructor(linkTo) {
    this.#linkTo = linkTo;
  }

  /** Rows are kept and changed in place, so that bars glide and a tap is never lost. @param {Lane[]} lanes @param {number | null} mine */
  show(lanes, mine = null) {
    const rows = lanes.map((lane) => this.#draw(lane, lane.seat === mine));
    for (const row of [...this.element.children]) if (!rows.some((each) => each === row)) row.remove();
    rows.forEach((row, at) => {
      if (this.element.children[at] !== row) this.element.insertBefore(row, this.element.children[at] ?? null);
    });
  }

  /** @param {Lane} lane @param {boolean} isMine */
  #draw(lane, isMine) {
    const row = this.#rows.get(lane.seat) ?? this.#add(lane.seat);
    const facts = [
      lane.place,
      lane.name,
      lane.figure,
      lane.extra ?? "",
      lane.home,
      lane.best,
      lane.look,
      isMine,
    ].join();
    if (row.dataset.facts === facts) return row;
    row.dataset.facts = facts;
    row.className = `${lane.look}${isMine ? " me" : ""}`;
    row.style.setProperty("--home", `${lane.home / 52}`);
    row.style.setProperty("--best", `${lane.best / 52}`);
    const parts = row.children[0].children;
    [lane.place, lane.name, lane.figure, lane.extra ?? ""].forEach((text, at) => void setText(parts[at], `${text}`));
    return row;
  }

  /** @param {number} seat */
  #add(seat) {
    const parts = [h("b"), h("bdi"), h("span"), h("small")];
    const href = this.#linkTo?.(seat);
    const row = h("li", { style: { "--colour": seatColour(seat) } }, h(href ? "a" : "div", { href }, parts));
    this.#rows.set(seat, row);
    return row;
  }
}
