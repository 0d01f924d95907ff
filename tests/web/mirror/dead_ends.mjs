import { isDeadEnd, stuckCount } from "../../../client/albert_web/rules/dead-ends.js";

export const answer = (board) => [isDeadEnd(board), stuckCount(board)];
