// A minute's guided play on a real deal: the console's lesson.

import { PLACE_KEYS } from "../gestures/keymap.js";
import { landingPlace, marksFor, placeOf } from "../gestures/places.js";
import { FOUNDATION, IllegalMove, movedCard, targetOf } from "../rules/board.js";
import { label } from "../rules/cards.js";
import { Game } from "../rules/game.js";

/** @import { Board } from "../protocol.js" */
/** @import { Move } from "../rules/board.js" */
/** @import { Verb } from "../rules/game.js" */

/** Deal 26818. @type {Board} */
const START = {
  columns: [
    "4C",
    "8H 8C",
    "QC 2H 7H",
    "3H 4S TS 7S",
    "5C 9D 2C 4H KH",
    "JC 3S AD AS 8S 5H",
    "JS QH 4D JD TC 3C KS",
    "QS 2S 5S KC 9S 8D 6C AH",
    "6H JH TH KD 7D AC QD 9C 9H",
  ].map((column) => column.split(" ")),
  reserve: "6D 2D 5D 7C TD 6S 3D".split(" "),
  foundations: [0, 0, 0, 0],
};

/** A step asks for a move or for a command. The last asks for nothing. @type {{ text: string, move?: Move, command?: "undo" | "find" }[]} */
export const STEPS = [
  {
    move: "AH-F",
    text: "Get all 52 cards home to the four foundations, each suit from ace to king. Only the last card of a column is free to move.",
  },
  {
    move: "4C-6",
    text: "A column takes a card one rank lower and of the other colour. You can drag a card there, too.",
  },
  { move: "3D-6", text: "The seven cards apart are the reserve. All are free, but each can be played only once." },
  {
    move: "6C-3",
    text: "Dig for the cards that the foundations need next: they are underlined. First make a sequence of two.",
  },
  {
    move: "7H-2",
    text: "An empty column takes any card, and lets a sequence travel. Guard empty columns: they win the game.",
  },
  {
    command: "undo",
    text: "That freed the 2♥, which went home by itself. Any move can be taken back, and it costs only time.",
  },
  {
    command: "find",
    text: "Lost sight of a card? Find lights up what goes home next. Add a rank, like 6, to see those.",
  },
  { text: "That is the whole game. In a race everyone has the same deal, and the first one home wins." },
];
const COMMANDS = { undo: ["Undo", "Z"], find: ["Find", "/"] };

/** Only the step's own move can be made, so each text stays true. After the last, the deal is free to play. */
export class Lesson {
  game = new Game(START);
  number = 1;
  #hasKeys;

  /** @param {boolean} hasKeys Whether to speak of a mouse and a keyboard, or of taps. */
  constructor(hasKeys) {
    this.#hasKeys = hasKeys;
  }

  get step() {
    return STEPS[this.number - 1];
  }

  get isOver() {
    return this.number === STEPS.length;
  }

  get tips() {
    return this.step.move ? marksFor(this.step.move) : null;
  }

  get instruction() {
    const { move, command } = this.step;
    const say = (/** @type {string} */ taps, /** @type {string} */ keys) =>
      this.#hasKeys ? `${taps.replace("Tap", "Click").replace("tap", "click")}, or press ${keys}.` : `${taps}.`;
    if (!move) return command ? say(`Tap ${COMMANDS[command][0]}`, COMMANDS[command][1]) : "";
    const [card, place] = [movedCard(move), landingPlace(move)];
    const [from, to] = [placeOf(this.game.board, card), place].map((each) => PLACE_KEYS[each].toUpperCase());
    if (targetOf(move) === FOUNDATION) return say(`Double-tap ${label(card)} to send it home`, `${from} twice`);
    const [onto] = this.game.board.columns[place].slice(-1);
    return say(`Tap ${label(card)} then ${label(onto)}`, `${from} then ${to}`);
  }

  /** @param {Verb} verb @param {Move[]} moves */
  act(verb, moves) {
    const { move, command } = this.step;
    // Cards that go home by themselves come last, and are not the player's doing.
    const isAsked = moves.some((each, at) => each === move && (at === 0 || targetOf(each) !== FOUNDATION));
    if (!(this.isOver || isAsked || verb === command)) throw new IllegalMove(`Not yet. ${this.instruction}`);
    this.game.do(verb, moves);
    if (!this.isOver) this.number += 1;
  }

  /** The player has used Find. */
  found() {
    if (this.step.command === "find") this.number += 1;
  }
}
