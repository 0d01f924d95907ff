// Cards that go home by themselves.

import { FOUNDATION, homeCount, isHome, movedCard, moveOf, play, targetOf } from "./board.js";
import { cardOf, DECK, KING, rankOf, suitOf } from "./cards.js";

/** @import { Board } from "../protocol.js" */
/** @import { Move } from "./board.js" */
/** @import { Card } from "./cards.js" */

/** Every card going home that no column could miss, but for those in `keep`. @param {Board} board @param {Card[]} keep */
export const safeMoves = (board, keep = []) => sweep(board, keep, safeRanks);

/** The rest of a game that is won by sending cards home and nothing else, or no moves. @param {Board} board */
export function finishingMoves(board) {
  const moves = sweep(board, [], () => [KING, KING, KING, KING]);
  return homeCount(board) + moves.length === DECK.length ? moves : [];
}

/**
 * The cards for `safeMoves` to keep once `moves` are played; `earlier` is the last such answer.
 * A card that comes back from a foundation stays until it has been built on or sent home by hand.
 * @param {Board} board @param {Move[]} moves @param {Card[]} earlier
 */
export function worriedBack(board, moves, earlier = []) {
  const kept = new Set(earlier.filter((card) => !isHome(board, card)));
  let now = board;
  for (const move of moves) {
    const [card, to] = [movedCard(move), targetOf(move)];
    kept.delete(to === FOUNDATION ? card : (now.columns[to - 1].at(-1) ?? ""));
    if (to !== FOUNDATION && isHome(now, card)) kept.add(card);
    now = play(now, move);
  }
  return [...kept];
}

/** The other colour must be within two ranks, and the other suit of the same colour within three. @param {number[]} heights */
function safeRanks([clubs, diamonds, hearts, spades]) {
  const [black, red] = [Math.min(diamonds, hearts) + 2, Math.min(clubs, spades) + 2];
  return [
    Math.min(black, spades + 3),
    Math.min(red, hearts + 3),
    Math.min(red, diamonds + 3),
    Math.min(black, clubs + 3),
  ];
}

/**
 * Cards going home for as long as any can, lowest first.
 * @param {Board} board @param {Card[]} keep @param {(heights: number[]) => number[]} highestRanks
 */
function sweep(board, keep, highestRanks) {
  const heights = [...board.foundations];
  const covers = new Map(board.columns.flatMap((column) => column.slice(1).map((over, at) => [column[at], over])));
  const isFree = (/** @type {Card} */ card) => {
    const cover = covers.get(card);
    return !keep.includes(card) && (!cover || rankOf(cover) <= heights[suitOf(cover)]);
  };
  const moves = [];
  for (;;) {
    const limits = highestRanks(heights);
    const wanted = heights.flatMap((height, suit) =>
      height < Math.min(limits[suit], KING) ? cardOf(height + 1, suit) : [],
    );
    const [card] = wanted.filter(isFree).sort((one, other) => rankOf(one) - rankOf(other));
    if (!card) return moves;
    heights[suitOf(card)] += 1;
    moves.push(moveOf(card, FOUNDATION));
  }
}
