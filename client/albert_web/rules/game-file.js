// Reading a game file: a line `deal 617`, and then the moves, as people type them.

import { FOUNDATION, foundationTop, IllegalMove, isHome, moveOf, play } from "./board.js";
import { label, suitOf } from "./cards.js";

/** @import { Board } from "../protocol.js" */
/** @import { Move } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @typedef {{ line: number, text: string }} Word */

const DASH = "(?:[-‐‑‒–—−]{1,2}>?|[>→])";
const MOVE = new RegExp(`^([A2-9TJQK][CDHS])${DASH}?([A2-9TJQK][CDHS]|[1-9F])$`);

/** Text that spells no game. The message is a sentence for the player. */
export class NotationError extends Error {}

/** The text of a file, however an editor saved it. @param {Uint8Array} bytes */
export function decode(bytes) {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The deal's number, and the words that should be its moves. @param {string} content */
export function readGameFile(content) {
  const lines = content
    .normalize("NFKC")
    .replace(/[\ufeff\u200b]/g, "")
    .split(/\r\n?|\n/)
    .map((text, at) => ({ line: at + 1, text: text.trim().replace(/\s+/g, " ") }))
    .filter(({ text }) => text && !text.startsWith("#"));
  const [, deal, rest] = /^deal ?[:#]? ?#?0*([1-9]\d{0,19})((?:[ ,;].*)?)$/i.exec(lines[0]?.text ?? "") ?? [];
  if (!deal) throw new NotationError("A game file starts with its deal number, on a line like 'deal 617'.");
  lines[0].text = rest;
  const words = lines.flatMap(({ line, text }) =>
    text
      .split("#")[0]
      .replace(new RegExp(` ?(${DASH}) ?`, "g"), "$1")
      .split(/[ ,;]+/)
      .flatMap((word) => (word ? [{ line, text: word }] : [])),
  );
  return { deal, words };
}

/** The moves as far as they are legal, and what is wrong with the next. @param {Board} dealt @param {Word[]} words */
export function legalPart(dealt, words) {
  /** @type {Move[]} */
  const moves = [];
  let board = dealt;
  for (const { line, text } of words) {
    const [, card, target] = MOVE.exec(plainSpelling(text)) ?? [];
    if (!card)
      throw new NotationError(
        `Line ${line}: '${text.slice(0, 24)}' is not a move: write a card and where it goes, like 7H-3 or AS-F.`,
      );
    try {
      const move = target.length === 1 ? `${card}-${target}` : moveOf(card, pileUnder(board, card, target));
      board = play(board, move);
      moves.push(move);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return { moves, fault: `Move ${moves.length + 1} (${text}, line ${line}) is illegal: ${error.message}.` };
    }
  }
  return { moves, fault: null };
}

/** @param {string} text */
const plainSpelling = (text) =>
  text
    .replace(/\ufe0e|\ufe0f/g, "")
    .replace(/[♣♦♥♠♧♢♡♤]/g, (sign) => "CDHS"["♣♦♥♠♧♢♡♤".indexOf(sign) % 4])
    .toUpperCase()
    .replaceAll("10", "T");

/** Where a card goes that is put on another. @param {Board} board @param {Card} card @param {Card} onto */
function pileUnder(board, card, onto) {
  if (board.reserve.includes(onto)) throw new IllegalMove(`${label(onto)} is in the reserve, and nothing goes there`);
  const at = board.columns.findIndex((column) => column.includes(onto));
  const cover = isHome(board, onto) ? foundationTop(board, suitOf(onto)) : board.columns[at].at(-1);
  if (cover && cover !== onto) throw new IllegalMove(`${label(onto)} is covered by ${label(cover)}`);
  if (at >= 0) return at + 1;
  if (suitOf(onto) !== suitOf(card))
    throw new IllegalMove(`${label(onto)} is on a foundation, which takes only its own suit`);
  return FOUNDATION;
}
