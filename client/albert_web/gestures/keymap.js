// Which key does what at a board. They are the console's keys, under the console's names for them.

/** A character for each pile. */
export const PILE_KEYS = { columns: "123456789", reserve: "qwertyu", foundations: "asdf", one_card: "!@#$%^&*(" };

/** @type {Record<string, string>} */
export const DEFAULT_KEYS = {
  ...PILE_KEYS,
  home: "space",
  undo: "z",
  redo: "x",
  find: "/",
  chat: "c",
  restart: "n",
  resign: "g",
  hint: "h",
  outlook: "v",
  rewind: "b",
  pause: "p",
};
const ALIASES = { backspace: "undo", "ctrl+z": "undo", "ctrl+y": "redo", 0: "home" };

/** The keys in use. */
export const keys = { ...DEFAULT_KEYS };
/** @type {Map<string, { name: string, at: number }>} */
const meanings = new Map();

/** @param {string} name @param {string} value */
export const keysIn = (name, value) => (name in PILE_KEYS ? [...value] : [value]);

/** Use the default keys, with some changed. The one-card keys and the aliases give way to any other use. @param {Record<string, string>} changes */
export function useKeys(changes) {
  Object.assign(keys, DEFAULT_KEYS, changes);
  meanings.clear();
  for (const [key, name] of Object.entries(ALIASES)) meanings.set(key, { name, at: 0 });
  for (const name of ["one_card", ...Object.keys(DEFAULT_KEYS).filter((each) => each !== "one_card")]) {
    for (const [at, key] of keysIn(name, keys[name]).entries()) meanings.set(key, { name, at });
  }
}

/** @param {number} place */
export const keyOfPlace = (place) => [...(keys.columns + keys.reserve + keys.foundations)][place];

/** What a key does, and for piles, which of them it is. Caps Lock makes no difference. @param {string} key */
export const meaningOf = (key) => meanings.get(key.toLowerCase()) ?? null;

/** Whether the player has chosen this key for something. @param {string} key */
export function isChosen(key) {
  const name = meaningOf(key)?.name;
  return name !== undefined && keys[name] !== DEFAULT_KEYS[name];
}

useKeys({});
