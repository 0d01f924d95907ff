// The ranks and colours to find, for those who have no keyboard.

import { RANKS, rankLabel } from "../rules/cards.js";
import { h } from "../shell/dom.js";

const COLOURS = [
  { key: "", text: "All", name: "Both colours" },
  { key: "r", text: "Red", name: "Red only" },
  { key: "b", text: "Blk", name: "Black only" },
];

/** `search` is given the keys that would ask the same. @param {(keys: string) => void} search */
export function findPicker(search) {
  let [colour, rank] = [0, ""];
  const ranks = [...RANKS].map((key, at) => h("button", { onclick: () => choose(colour, key) }, rankLabel(at + 1)));
  const colours = h("button", { class: "colour", onclick: () => choose((colour + 1) % COLOURS.length, rank) });
  const element = h("div", { class: "find-picker", role: "group", "aria-label": "Find a rank" }, ranks, colours);

  /** @param {number} newColour @param {string} newRank */
  function choose(newColour, newRank) {
    [colour, rank] = [newColour, newRank];
    for (const [at, button] of ranks.entries()) button.setAttribute("aria-pressed", `${RANKS[at] === rank}`);
    colours.textContent = COLOURS[colour].text;
    colours.setAttribute("aria-label", COLOURS[colour].name);
    if (rank) search(COLOURS[colour].key + rank);
  }

  choose(0, "");
  return element;
}
