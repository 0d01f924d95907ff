// A few cards in a fan, which say at a glance that this is a card game.

import { h } from "./dom.js";

export function fan() {
  const cards = ["K♠", "Q♥", "J♣", "10♦", "9♠"].map((card, at) => {
    const suit = `${card.slice(-1)}\ufe0e`;
    return h("i", { style: { "--at": `${at - 2}` }, "data-rank": card.slice(0, -1), "data-suit": suit });
  });
  return h("div", { class: "fan", "aria-hidden": "true" }, cards);
}
