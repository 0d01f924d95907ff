// Every position of a recorded game.

import { homeCount, playAll } from "../rules/board.js";
import { stuckCount } from "../rules/dead-ends.js";
import { Game } from "../rules/game.js";

/** @import { Board, Replay, TimedAction } from "../protocol.js" */
/** @import { Move } from "../rules/board.js" */
/**
 * `best` is the most cards home so far, and `freed` the share of the deal's stuck cards that is freed now.
 * @typedef {{ ms: number, verb: string, moves: Move[], board: Board, best: number, freed: number }} Frame
 */

export class Recording {
  #actions;

  /** @param {Board} dealt @param {TimedAction[]} actions @param {Move[]} opening What was played before the first. */
  constructor(dealt, actions, opening = []) {
    this.dealt = dealt;
    this.opening = opening;
    this.#actions = actions;
    const game = new Game(playAll(dealt, opening));
    const stuck = stuckCount(dealt);
    let best = homeCount(game.board);
    /** @type {(ms: number, verb: string, moves: Move[]) => Frame} */
    const frame = (ms, verb, moves) => ({
      ms,
      verb,
      moves,
      board: game.board,
      best,
      freed: 1 - stuckCount(game.board) / stuck,
    });
    /** The start, and then each action with the position after it. */
    this.frames = [frame(0, opening.length ? "opening" : "deal", [])];
    for (const [ms, verb, moves = []] of actions) {
      best = Math.max(best, game.do(verb, moves));
      this.frames.push(frame(ms, verb, moves));
    }
  }

  /** The moves from the deal to a frame, without those that were taken back. @param {number} at */
  movesTo(at = Infinity) {
    const game = new Game(this.frames[0].board);
    for (const [, verb, moves] of this.#actions.slice(0, at)) game.do(verb, moves);
    return [...this.opening, ...game.moves];
  }

  /** @param {Replay} replay With its openings apart. @param {number} seat */
  static ofSeat({ start, runs, openings }, seat) {
    return new Recording(/** @type {Board} */ (start), runs[seat], openings[seat]);
  }

  /** A game without times, at one move a second. @param {Board} dealt @param {Move[]} moves @param {Move[]} opening */
  static ofMoves(dealt, moves, opening = []) {
    return new Recording(
      dealt,
      moves.map((move, at) => [1000 * (at + 1), "play", [move]]),
      opening,
    );
  }
}
