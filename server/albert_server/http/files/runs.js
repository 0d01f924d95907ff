// Playing a recorded run back. The server checked every move, so this only carries cards about.

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";

export const homeOn = (board) => board.foundations.reduce((sum, height) => sum + height);

/** The opening board, and then the board after each action. */
export function* steps(start, run) {
  let past = [start];
  yield { ms: 0, verb: "deal", moves: [], board: start };
  for (const [ms, verb, moves] of run) {
    if (verb === "play") past.push(moves.reduce(carry, past.at(-1)));
    else if (verb === "undo") past.pop();
    else if (verb === "restart") past = [start];
    yield { ms, verb, moves, board: past.at(-1) };
  }
}

function carry(board, move) {
  const [card, to] = move.split("-");
  const rank = RANKS.indexOf(card[0]) + 1;
  const suit = SUITS.indexOf(card[1]);
  const columns = board.columns.map((column) => (column.at(-1) === card ? column.slice(0, -1) : column));
  const reserve = board.reserve.map((spot) => (spot === card ? null : spot));
  const foundations = [...board.foundations];
  // A card that goes to a column may have come back from its foundation.
  foundations[suit] = to === "F" ? rank : Math.min(foundations[suit], rank - 1);
  if (to !== "F") columns[to - 1] = [...columns[to - 1], card];
  return { columns, reserve, foundations };
}
