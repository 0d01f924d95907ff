import { finishingMoves, safeMoves, worriedBack } from "../../../client/albert_web/rules/autoplay.js";
import { playAll } from "../../../client/albert_web/rules/board.js";

export function answer({ board, moves, earlier }) {
  const [kept, after] = [worriedBack(board, moves, earlier), playAll(board, moves)];
  return [[...kept].sort(), safeMoves(after, kept), finishingMoves(after)];
}
