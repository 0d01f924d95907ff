// Saving a game as the file that the console's replay, review, verify and solve commands read.

import { h } from "../shell/dom.js";

const MOVES_IN_A_LINE = 16;

/** @param {string} deal @param {import("../rules/board.js").Move[]} moves From the deal on. */
export function saveGame(deal, moves) {
  const text = moves.map((move, at) => (at % MOVES_IN_A_LINE ? " " : "\n") + move).join("");
  const href = URL.createObjectURL(new Blob([`deal ${deal}${text}\n`], { type: "text/plain" }));
  h("a", { href, download: `deal-${deal}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
