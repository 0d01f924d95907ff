import { carry, carryColumn, lastSequence, sensibleMoves } from "../../../client/albert_web/rules/sequences.js";
import { outcome } from "./outcome.mjs";

const TARGETS = [1, 2, 3, 4, 5, 6, 7, 8, 9, "F"];

export const answer = ({ board, card, column }) => ({
  sequence: lastSequence(board, column),
  card: TARGETS.map((to) => outcome(() => carry(board, card, to))),
  column: TARGETS.map((to) => outcome(() => carryColumn(board, column, to))),
  sensible: outcome(() => sensibleMoves(board, card)),
});
