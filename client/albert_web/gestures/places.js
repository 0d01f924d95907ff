// The twenty places on a table: 0-8 are the columns, 9-15 the reserve's spots, and 16-19 the foundations.

import { FOUNDATION, movedCard, targetOf } from "../rules/board.js";
import { cardOf, suitOf } from "../rules/cards.js";

/** @import { Board } from "../protocol.js" */
/** @import { Move } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @typedef {number} Place */
/** @typedef {{ place: Place, card?: Card | null }} Spot What is pointed at: a place, and the card there if it is on one. */
/** @typedef {{ picked?: Card[], targets?: Place[], found?: Card[], cursor?: Place | null }} Marks What stands out. */

export const PLACES = Array.from({ length: 20 }, (_, place) => place);
export const COLUMN_PLACES = PLACES.slice(0, 9);
export const RESERVE_PLACES = PLACES.slice(9, 16);
export const HOME_PLACES = PLACES.slice(16);

/** @param {Place} place */
export const isColumn = (place) => place < RESERVE_PLACES[0];

/** @param {Place} place */
export const isFoundation = (place) => place >= HOME_PLACES[0];

/** The cards at a place, with the free one last. @param {Board} board @param {Place} place @returns {Card[]} */
export function cardsAt(board, place) {
  if (isColumn(place)) return board.columns[place];
  const suit = HOME_PLACES.indexOf(place);
  if (suit >= 0) return Array.from({ length: board.foundations[suit] }, (_, at) => cardOf(at + 1, suit));
  const card = board.reserve[RESERVE_PLACES.indexOf(place)];
  return card ? [card] : [];
}

/** @param {Board} board @param {Card} card */
export const placeOf = (board, card) => PLACES.findIndex((place) => cardsAt(board, place).includes(card));

/** Where a move ends. @param {Move} move */
export function landingPlace(move) {
  const to = targetOf(move);
  return to === FOUNDATION ? HOME_PLACES[suitOf(movedCard(move))] : to - 1;
}

/** What points a move out. @param {Move} move @returns {Marks} */
export const marksFor = (move) => ({ found: [movedCard(move)], targets: [landingPlace(move)] });
