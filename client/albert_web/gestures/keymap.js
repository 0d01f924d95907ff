// Which key does what at a board. They are the console's keys, under the console's names for them.

export const KEYS = {
  columns: "123456789",
  reserve: "qwertyu",
  foundations: "asdf",
  one_card: "!@#$%^&*(",
};

/** @type {Record<string, string>} */
const ACTIONS = {
  space: "home",
  0: "home",
  z: "undo",
  backspace: "undo",
  "ctrl+z": "undo",
  x: "redo",
  "ctrl+y": "redo",
  "/": "find",
  c: "chat",
  n: "restart",
  g: "resign",
  h: "hint",
  v: "outlook",
  b: "rewind",
  p: "pause",
};

/** The key of each place. */
export const PLACE_KEYS = KEYS.columns + KEYS.reserve + KEYS.foundations;

/** What a key does, and for piles, which of them it is. Caps Lock makes no difference. @param {string} key */
export function meaningOf(key) {
  const plain = key.toLowerCase();
  for (const [name, keys] of Object.entries(KEYS)) {
    const at = [...keys].indexOf(plain);
    if (at >= 0) return { name, at };
  }
  return Object.hasOwn(ACTIONS, plain) ? { name: ACTIONS[plain], at: 0 } : null;
}
