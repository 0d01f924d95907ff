// A race's pace against the player's best time.

import { clockText } from "../shell/words.js";

/** @import { Splits } from "../protocol.js" */

export const SPLIT_NAMES = ["A quarter freed", "Half freed", "Three quarters freed"];

/** "−4.2" or "+1:07". @param {number} ms */
export function gapText(ms) {
  const size = Math.abs(ms);
  return (ms > 0 ? "+" : "−") + (size < 60_000 ? (size / 1000).toFixed(1) : clockText(size));
}

/**
 * The gap at the last split. Once the next split is overdue by more than that, it grows with the clock.
 * @param {Splits} splits @param {number} elapsed
 */
export function paceOf({ best, own, best_ms }, elapsed) {
  const marks = [...best, best_ms];
  const last = Math.min(own.length, best.length) - 1;
  const gap = last < 0 ? null : own[last] - marks[last];
  const overdue = elapsed - (elapsed % 1000) - marks[last + 1];
  const now = overdue > (gap ?? 0) ? overdue : gap;
  return now === null ? { text: `best ${clockText(best_ms)}` } : { text: `${gapText(now)} on best`, isAhead: now <= 0 };
}

/** About the latest split. @param {Splits} splits */
export function splitNote({ best, own }) {
  const at = own.length - 1;
  return `${SPLIT_NAMES[at]} in ${clockText(own[at])}: ${gapText(own[at] - best[at])} on your best`;
}
