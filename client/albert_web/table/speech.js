// The table in words, for captions and for screen readers.

import { cardsAt, HOME_PLACES, isColumn, isFoundation, RESERVE_PLACES } from "../gestures/places.js";
import { FOUNDATION, movedCard, targetOf } from "../rules/board.js";
import { isRed, SUIT_NAMES, SUITS, spoken } from "../rules/cards.js";
import { h } from "../shell/dom.js";

/** @import { Board } from "../protocol.js" */
/** @import { Pick } from "../gestures/pick.js" */
/** @import { Place } from "../gestures/places.js" */
/** @import { Move } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */

const MOVES_NAMED = 3;

/** The free card comes first, so that a listener can move on. @param {Board} board @param {Place} place */
export function describePlace(board, place) {
  const [free, ...under] = cardsAt(board, place).map(spoken).reverse();
  if (isFoundation(place)) return `Foundation of ${SUIT_NAMES[HOME_PLACES.indexOf(place)]}: ${free ?? "empty"}`;
  if (!isColumn(place)) return `Reserve ${RESERVE_PLACES.indexOf(place) + 1}: ${free ?? "empty"}`;
  return `Column ${place + 1}: ${free ?? "empty"}${under.length ? `, on ${under.join(", ")}` : ""}`;
}

/** @param {Pick} pick */
export function describePick({ cards, targets }) {
  const places = targets.map((place) => (isColumn(place) ? `to column ${place + 1}` : "home"));
  return `Holding ${cards.map(spoken).join(", ")}. It can go ${places.join(" or ") || "nowhere"}.`;
}

/** Where each card ended up. @param {Move[]} moves @param {(card: Card) => string} name */
export function describeMoves(moves, name = spoken) {
  const ends = [...new Map(moves.map((move) => [movedCard(move), targetOf(move)]))];
  const named = ends.map(([card, to]) => `${name(card)} ${to === FOUNDATION ? "home" : `to column ${to}`}`);
  const more = named.length - MOVES_NAMED;
  return named.slice(0, MOVES_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Text with its cards in colour, and named: a screen reader would call ♥ a "black heart suit". @param {string} text */
export function withCards(text) {
  return text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((part, at) => {
    if (at % 2 === 0) return part;
    const card = part.replace("10", "T")[0] + SUITS["♣♦♥♠".indexOf(part.slice(-1))];
    return h(
      "span",
      { class: `named-card ${isRed(card) ? "red" : "black"}`, role: "img", "aria-label": spoken(card) },
      part,
    );
  });
}
