import { decode, legalPart, NotationError, readGameFile } from "../../../client/albert_web/rules/game-file.js";

export function answer({ bytes, deals }) {
  try {
    const { deal, words } = readGameFile(decode(Uint8Array.from(bytes)));
    const { moves, fault } = legalPart(deals[deal], words);
    return [moves, fault];
  } catch (error) {
    if (error instanceof NotationError) return error.message;
    throw error;
  }
}
