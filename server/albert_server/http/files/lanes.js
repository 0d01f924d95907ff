// A room's people, one to a line: who is ready before a race, and a progress bar for each during it.

import { badge, el, name } from "./dom.js";
import { hueOf, place } from "./standings.js";
import { count, finishTime, listed } from "./words.js";

const CROWD = 12;

/** As the server ranks: finishers by time, then the most cards home at any moment. */
const ahead = (one, other) => other.best - one.best || (one.finish_ms ?? 0) - (other.finish_ms ?? 0);

export function showSeats(list, { members, host }) {
  list.className = "seats";
  list.replaceChildren(
    ...members.map((member) => {
      const state = !member.connected ? "away" : member.ready ? "ready" : "not ready";
      const role = member.id === host && el("small", {}, "host");
      return el("li", {}, name(member.name), role, badge(state, state === "ready" ? "ready" : ""));
    }),
  );
}

/** The lanes last for the whole race, so that their bars grow rather than jump. */
export class Lanes {
  #list;
  #lanes;

  /** With `onPick`, a racer's name is a button that calls it with their seat. */
  constructor(list, racers, onPick) {
    this.#list = list;
    this.#lanes = racers.map((racer, seat) => {
      const who = el(onPick ? "button" : "span", { class: "who" }, name(racer.name));
      who.onclick = onPick && (() => onPick(seat));
      const [rank, detail, score] = [el("span"), el("small"), el("strong")];
      const bar = el("div", { class: "bar", role: "progressbar", "aria-valuemax": 52, "aria-label": racer.name });
      return { rank, detail, score, bar, line: el("li", { "--hue": hueOf(seat) }, rank, who, detail, score, bar) };
    });
    list.className = racers.length > CROWD ? "lanes crowd" : "lanes";
    list.replaceChildren(...this.#lanes.map((lane) => lane.line));
  }

  update(changes) {
    for (const progress of changes) this.#draw(Object.assign(this.#lanes[progress.seat], { progress }));
    const ranked = this.#lanes.toSorted((one, other) => ahead(one.progress, other.progress));
    ranked.forEach((lane, at) => {
      const equal = ranked.findIndex((other) => ahead(other.progress, lane.progress) === 0);
      lane.rank.replaceChildren(place(lane.progress.best ? equal + 1 : "–"));
      if (this.#list.children[at] !== lane.line) this.#list.children[at].before(lane.line);
    });
  }

  #draw({ line, detail, score, bar, progress }) {
    const { home, best, state, moves, connected, finish_ms } = progress;
    line.className = connected || state !== "racing" ? state : "away";
    detail.textContent = listed(line.className !== "racing" && line.className, count(moves, "move"));
    score.textContent = finish_ms === null ? `${home}/52` : finishTime(finish_ms);
    bar.setAttribute("aria-valuenow", home);
    bar.style.setProperty("--home", home);
    bar.style.setProperty("--best", best);
  }
}
