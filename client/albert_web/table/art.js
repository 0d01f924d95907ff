// The faces of the cards. Each has a large index along its top edge, which is all that shows in a column.
// Suits are backgrounds from one picture. A hundred drawings in the page would slow down every frame and every tap.

import { isRed, rankLabel, rankOf, SUITS, suitOf } from "../rules/cards.js";
import { h, svg } from "../shell/dom.js";

/** @import { Card } from "../rules/cards.js" */

/** For the ranks 2 to 10: the heights of the pairs of pips, and of those in the middle. */
const PIPS = [
  [[], [22, 78]],
  [[], [17, 50, 83]],
  [[22, 78], []],
  [[20, 80], [50]],
  [[17, 50, 83], []],
  [[17, 50, 83], [33]],
  [
    [17, 50, 83],
    [33, 67],
  ],
  [[14, 38, 62, 86], [50]],
  [
    [14, 38, 62, 86],
    [26, 74],
  ],
];

const ROBE = ["ink", "M10 100C12 78 30 68 50 68S88 78 90 100Z"];
const COLLAR = ["gold", "M22 78Q34 67 50 67T78 78L71 82Q62 75 50 75T29 82Z"];
const HEAD = ["skin", "M35 34H65V50C65 62 57 70 50 70S35 62 35 50Z"];
const EYES = ["dark", "M41 46a2 2 0 1 0 4 0a2 2 0 1 0-4 0M55 46a2 2 0 1 0 4 0a2 2 0 1 0-4 0"];
const SMILE = ["ink", "M44 58Q50 61 56 58Q50 66 44 58Z"];
/** The jack, the queen and the king, from the back layer to the front. */
const FIGURES = [
  [
    ["hair", "M32 34H68L71 60H29Z"],
    ROBE,
    COLLAR,
    HEAD,
    ["gold", "M56 26Q62 4 88 4Q84 24 62 30Z"],
    ["ink", "M30 39Q18 30 32 21Q50 12 66 21Q78 29 70 37Q50 33 30 39Z"],
    EYES,
    SMILE,
  ],
  [
    ["hair", "M33 30H67C76 42 70 54 79 68Q70 80 50 74Q30 80 21 68C30 54 24 42 33 30Z"],
    ROBE,
    COLLAR,
    HEAD,
    ["hair", "M33 30H67L66 48Q56 43 50 35Q44 43 34 48Z"],
    ["gold", "M33 32L29 17Q39 26 42 13Q46 20 50 6Q54 20 58 13Q61 26 71 17L67 32Q50 27 33 32Z"],
    EYES,
    SMILE,
  ],
  [
    ["grey", "M31 34H69L73 62H27Z"],
    ROBE,
    COLLAR,
    HEAD,
    ["grey", "M34 50Q40 57 50 53Q60 57 66 50Q68 70 50 80Q32 70 34 50Z"],
    ["dark", "M44 60Q50 58 56 60Q50 64 44 60Z"],
    ["gold", "M30 37L25 10L39 22L50 3L61 22L75 10L70 37Z"],
    ["ink", "M50 22L54 28L50 34L46 28Z"],
    EYES,
  ],
];

/** @param {number} suit @param {string} look */
export const suitSign = (suit, look = "") => h("i", { class: `sign ${SUITS[suit]} ${look}` });

/** @param {Card} card */
export function cardElement(card) {
  const rank = h("b", { class: rankOf(card) === 10 && "ten" }, rankLabel(rankOf(card)));
  const index = h("span", { class: "index" }, rank, suitSign(suitOf(card)));
  return h(
    "div",
    { class: `playing-card ${isRed(card) ? "red" : "black"}`, "data-card": card, "aria-hidden": "true" },
    index,
  );
}

/** What is under the index. A small card has one large pip in place of many. @param {Card} card @param {boolean} isLarge */
export function picture(card, isLarge) {
  const rank = rankOf(card);
  if (rank === 1 || (rank <= 10 && !isLarge)) return suitSign(suitOf(card), "picture");
  /** All are percentages of the picture. @type {(x: number, y: number, size: number, look?: string) => Element} */
  const pip = (x, y, size, look) => {
    const sign = suitSign(suitOf(card), look);
    Object.assign(sign.style, {
      margin: `${y - size / 2}% 0 0 ${x - size / 2}%`,
      width: `${size}%`,
    });
    return sign;
  };
  if (rank > 10) {
    const layers = FIGURES[rank - 11].map(([paint, d]) => svg("path", { class: paint, d }));
    return h(
      "div",
      { class: "picture" },
      svg("svg", { viewBox: "0 0 100 100" }, layers),
      isLarge && pip(50, 90, 16, "pale"),
    );
  }
  const [pairs, middles] = PIPS[rank - 2];
  const size = rank < 6 ? 31 : rank < 9 ? 26 : 23;
  const pips = [...pairs.flatMap((y) => [pip(24, y, size), pip(76, y, size)]), ...middles.map((y) => pip(50, y, size))];
  return h("div", { class: "picture" }, pips);
}
