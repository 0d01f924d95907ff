// Every position of a recorded game.

import { Game } from "../rules/game.js";

/** @import { Board, TimedAction } from "../protocol.js" */
/** @import { Move } from "../rules/board.js" */
/** @typedef {{ ms: number, verb: string, moves: Move[], board: Board, best: number }} Frame `best` is the most cards home so far. */

export class Recording {
  /** @param {Board} start @param {TimedAction[]} actions */
  constructor(start, actions) {
    const game = new Game(start);
    let best = 0;
    /** The deal, and then each action with the position after it. @type {Frame[]} */
    this.frames = [{ ms: 0, verb: "deal", moves: [], board: start, best }];
    for (const [ms, verb, moves = []] of actions) {
      best = Math.max(best, game.do(verb, moves));
      this.frames.push({ ms, verb, moves, board: game.board, best });
    }
    /** The moves that were not taken back. */
    this.moves = game.moves;
  }

  /** A game without times, at one move a second. @param {Board} start @param {Move[]} moves */
  static ofMoves(start, moves) {
    return new Recording(
      start,
      moves.map((move, at) => [1000 * (at + 1), "play", [move]]),
    );
  }
}
