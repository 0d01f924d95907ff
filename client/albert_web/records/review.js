// The move that threw a game away, and the win that was there.

import { marksFor } from "../gestures/places.js";
import { api } from "../net/api.js";
import { reasonFor } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { withCards } from "../table/speech.js";
import { Recording } from "./recording.js";

/** @import { Move } from "../rules/board.js" */
/** @import { ReplayPlayer } from "./player.js" */
/** @typedef {{ outcome: string, winnable_until: number | null, line: Move[], description: string }} Review */

/**
 * Ask the server's solver, say what it found in `panel`, and take the player to the last winnable position.
 * @param {{ path: string, recording: Recording, player: ReplayPlayer, panel: HTMLElement, signal: AbortSignal }} parts
 */
export async function showReview(parts) {
  const { path, recording, player, panel, signal } = parts;
  const [{ board: start }] = recording.frames;
  const played = recording.moves;
  player.load(Recording.ofMoves(start, played), Infinity, { isTimed: false });
  fill(panel, h("p", { class: "muted" }, "Looking for the move that lost the game…"));
  /** @type {Review} */
  let review;
  try {
    review = await api(path, { signal });
  } catch (error) {
    const again = h("button", { onclick: () => showReview(parts) }, "Try again");
    if (!signal.aborted) fill(panel, h("p", { class: "error" }, reasonFor(error)), again);
    return;
  }
  if (signal.aborted) return;
  const fork = review.winnable_until ?? played.length;
  const words = h("p");
  const swap = h("button", { class: "primary" });

  /** @param {boolean} isWin */
  function showLine(isWin) {
    const moves = isWin ? [...played.slice(0, fork), ...review.line] : played;
    const marks = new Map(moves[fork] ? [[fork, marksFor(moves[fork])]] : []);
    player.load(Recording.ofMoves(start, moves), fork, { isTimed: false, marks });
    fill(
      words,
      withCards(isWin ? `From move ${fork + 1} on, this is a way to win. Step or play to see it.` : review.description),
    );
    fill(swap, isWin ? "As it was played" : "Show the win");
    swap.onclick = () => showLine(!isWin);
  }

  showLine(false);
  fill(panel, words, review.line.length > 0 && swap);
}
