import { IllegalMove } from "../../../client/albert_web/rules/board.js";

/** What `work` returns, or the reason why it is illegal. */
export function outcome(work) {
  try {
    return work() ?? null;
  } catch (error) {
    if (error instanceof IllegalMove) return { illegal: error.message };
    throw error;
  }
}
