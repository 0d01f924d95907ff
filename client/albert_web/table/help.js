// The rules, the gestures and the keys.

import { DEFAULT_KEYS, keys } from "../gestures/keymap.js";
import { showDialog } from "../shell/dialog.js";
import { h, useStyles } from "../shell/dom.js";

const RULES = [
  "Get all 52 cards home to the four foundations, each suit from ace to king.",
  "The last card of a column is free, and so is every card of the reserve. Nothing goes back to the reserve.",
  "A column takes a card one rank lower and of the other colour. An empty column takes any card.",
  "Cards move one at a time, so a sequence can travel only if its cards have places to wait on the way.",
  "A card may come back from a foundation. Those that no column could need go home by themselves.",
  "A card is stuck while it lies in the reserve, or on a card that it does not fit. Free them all, and the game is won. A racer's bar shows the share that is freed.",
];
const GESTURES = [
  ["Tap, tap", "a card, and then where it goes"],
  ["Drag", "a card or a sequence"],
  ["Double tap", "send it home, or to the best column (a right click too)"],
  ["Tap the felt", "put it back"],
];

function keyRows() {
  const named = (/** @type {string[]} */ ...names) =>
    names.map((name) => keys[name].toUpperCase().replace("SPACE", "Space")).join(", ");
  /** @type {(name: string, usually: string) => string} */
  const piles = (name, usually) => (keys[name] === DEFAULT_KEYS[name] ? usually : [...named(name)].join(" "));
  return [
    [piles("columns", "1 to 9"), "a column: from, then to; twice sends the card"],
    [piles("reserve", "Q to U"), "the reserve"],
    [piles("foundations", "A S D F"), "the foundations"],
    [piles("one_card", "Shift+1 to 9"), "put down only the last card"],
    [named("home"), "send home what is held, or all that is safe"],
    ["Arrows, Enter", "choose a place; up and down hold more or less of a sequence"],
    [named("undo", "redo"), "undo, redo"],
    [named("find"), "find what goes home next; then a rank, with R or B first for one colour"],
    [named("restart", "resign", "chat"), "restart, resign, chat"],
    [named("rewind"), "with the assist or in practice: back to where it could be won"],
    [named("hint", "outlook", "pause"), "in practice: hint, can it be won, pause"],
    ["Esc", "put back, or open the menu"],
  ];
}

export async function showHelp() {
  await useStyles(new URL("help.css", import.meta.url));
  showDialog("How to play", helpContent()).classList.add("wide");
}

function helpContent() {
  const list = (/** @type {string[][]} */ rows) =>
    h(
      "dl",
      {},
      rows.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]),
    );
  return h(
    "div",
    { class: "table-help" },
    [
      h("h3", {}, "Rules"),
      h(
        "ul",
        {},
        RULES.map((rule) => h("li", {}, rule)),
      ),
    ],
    [h("h3", {}, "Touch and mouse"), list(GESTURES), h("h3", {}, "Keys"), list(keyRows())],
  );
}
