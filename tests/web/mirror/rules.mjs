import { legalMoves, statusOf } from "../../../client/albert_web/rules/board.js";
import { Game } from "../../../client/albert_web/rules/game.js";
import { outcome } from "./outcome.mjs";

export function answer({ start, actions }) {
  const game = new Game(start);
  const steps = actions.map(([verb, moves]) => [
    outcome(() => game.do(verb, moves)),
    statusOf(game.board),
    legalMoves(game.board),
  ]);
  return [steps, game.board, game.actions];
}
