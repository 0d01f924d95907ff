// Stepping and playing through one racer's run at a time.

import { CardTable, cardName } from "./cards.js";
import { byId, el, show } from "./dom.js";
import { homeOn, steps } from "./runs.js";
import { clock, listed } from "./words.js";

const LONGEST_PAUSE_MS = 3000;
const MOVES_NAMED = 3;
const VERBS = { deal: "The deal", undo: "Undo", restart: "Restart", resign: "Resigned" };

export class Replay {
  #record;
  #onStep;
  #table = new CardTable(byId("table"));
  #seat;
  #steps;
  #at = 0;
  #timer = null;

  /** `onStep` is told the seat and the race time of whatever is shown. */
  constructor(record, onStep) {
    this.#record = record;
    this.#onStep = onStep;
    const { players } = record.result;
    show(
      "racer",
      players.map((each) => el("option", { value: each.seat }, `${each.place}. ${each.name}`)),
    );
    byId("racer").onchange = ({ target }) => this.#follow(Number(target.value));
    byId("step").oninput = ({ target }) => this.#stopAt(Number(target.value));
    byId("back").onclick = () => this.#stopAt(this.#at - 1);
    byId("forward").onclick = () => this.#stopAt(this.#at + 1);
    byId("play").onclick = () => (this.#timer ? this.#stopAt(this.#at) : this.#playFrom(this.#isOver ? 0 : this.#at));
    document.onkeydown = ({ key, target }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by && !target.matches("input, select")) this.#stopAt(this.#at + by);
    };
    this.#follow(players[0].seat);
  }

  get #isOver() {
    return this.#at === this.#steps.length - 1;
  }

  /** Change racer, and stay at the same moment of the race. */
  #follow(seat) {
    const now = this.#at ? this.#steps[this.#at].ms : -1;
    this.#seat = seat;
    this.#steps = [...steps(this.#record.start, this.#record.runs[seat])];
    byId("step").max = this.#steps.length - 1;
    this.#stopAt(this.#steps.findLastIndex((step) => step.ms <= now));
  }

  #playFrom(at) {
    this.#stopAt(at);
    if (this.#isOver) return;
    const pause = (this.#steps[at + 1].ms - this.#steps[at].ms) / byId("speed").value;
    this.#timer = setTimeout(() => this.#playFrom(at + 1), Math.min(pause, LONGEST_PAUSE_MS));
    show("play", "Pause");
  }

  #stopAt(at) {
    clearTimeout(this.#timer);
    this.#timer = null;
    byId("step").value = this.#at = Math.max(0, Math.min(at, this.#steps.length - 1));
    const { ms, verb, moves, board } = this.#steps[this.#at];
    this.#table.show(
      board,
      moves.map((move) => move.slice(0, 2)),
    );
    show("play", "Play");
    show("caption", listed(clock(ms), `${homeOn(board)} home`, VERBS[verb] ?? describe(moves)));
    this.#onStep(this.#seat, ms);
  }
}

function describe(moves) {
  const named = moves.slice(0, MOVES_NAMED).map((move) => {
    const [card, to] = move.split("-");
    return `${cardName(card)} ${to === "F" ? "home" : `to column ${to}`}`;
  });
  return named.join(", ") + (moves.length > MOVES_NAMED ? ` and ${moves.length - MOVES_NAMED} more` : "");
}
