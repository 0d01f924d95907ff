// A board, drawn. Each card is one element for good, and glides when it is given a new place.

import { el } from "./dom.js";
import { RANKS, SUITS } from "./runs.js";

// The selector asks for the text form of each symbol, where a phone would draw an emoji.
const SYMBOLS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

// In hundredths of the table's width, as in racing.css.
const COLUMNS_TOP = 16.5;
const WIDEST_FAN = 4.5;
const FAN_ROOM = 42;
const reserveAt = (spot) => [2 + spot * 8.3, 2];
const foundationAt = (suit) => [65.1 + suit * 8.3, 2];
const columnAt = (column, y = 0) => [2 + column * 11, COLUMNS_TOP + y];

const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);

export const cardName = (card) => rankOf(card) + SYMBOLS[card[1]];

export class CardTable {
  #cards = new Map();

  constructor(parent) {
    for (const suit of SUITS) {
      for (const rank of RANKS) this.#cards.set(rank + suit, drawCard(rank + suit));
    }
    const spots = [
      ...Array.from({ length: 7 }, (_, at) => drawSpot(reserveAt(at), "")),
      ...Array.from(SUITS, (suit, at) => drawSpot(foundationAt(at), SYMBOLS[suit])),
      ...Array.from({ length: 9 }, (_, at) => drawSpot(columnAt(at), at + 1)),
    ];
    parent.append(
      el("div", { class: "baize", role: "img", "aria-label": "The board" }, spots, [...this.#cards.values()]),
    );
  }

  /** `moved` are the cards to mark. */
  show({ columns, reserve, foundations }, moved = []) {
    const put = (card, [x, y], height, pile) => {
      const element = this.#cards.get(card);
      element.dataset.pile = pile;
      element.classList.toggle("moved", moved.includes(card));
      for (const [key, value] of Object.entries({ x, y, height })) element.style.setProperty(`--${key}`, value);
    };
    reserve.forEach((card, spot) => card && put(card, reserveAt(spot), 0, "reserve"));
    foundations.forEach((height, suit) => {
      for (let rank = 0; rank < height; rank++) put(RANKS[rank] + SUITS[suit], foundationAt(suit), rank, "home");
    });
    columns.forEach((cards, column) => {
      const fan = Math.min(WIDEST_FAN, FAN_ROOM / (cards.length - 1));
      cards.forEach((card, depth) => put(card, columnAt(column, depth * fan), depth, column + 1));
    });
  }
}

function drawCard(card) {
  const symbol = SYMBOLS[card[1]];
  const index = el("span", { class: "index" }, el("b", {}, rankOf(card)), el("span", {}, symbol));
  const colour = "DH".includes(card[1]) ? "red" : "black";
  return el("div", { class: `card ${colour}`, "data-card": card }, index, el("span", { class: "pip" }, symbol));
}

function drawSpot([x, y], label) {
  return el("div", { class: "spot", "--x": x, "--y": y }, label);
}
