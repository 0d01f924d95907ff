// Times, places and settings in words.

/** @import { Member, RoomSettings } from "../protocol.js" */

/** @param {number} number */
const twoDigits = (number) => String(number).padStart(2, "0");

/**
 * "4:07", or "1:04:07".
 * @param {number} ms
 */
export function clockText(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const minutes = Math.floor(seconds / 60);
  return `${minutes >= 60 ? `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/**
 * Rounded up, so that a countdown says 0:00 only when it is over.
 * @param {number} ms
 */
export const countdownText = (ms) => clockText(ms + 999);

/**
 * "4:07.25": close races are decided by the hundredths.
 * @param {number} seconds
 */
export function timeText(seconds) {
  const ms = Math.round(seconds * 1000);
  return `${clockText(ms)}.${twoDigits(Math.floor((ms % 1000) / 10))}`;
}

/** @param {number} number */
export function ordinal(number) {
  const isTeen = number % 100 > 10 && number % 100 < 14;
  return number + ((!isTeen && ["th", "st", "nd", "rd"][number % 10]) || "th");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string} word */
export function difficultyName(word) {
  return word === "any" ? "Plain shuffle" : capital(word);
}

/** @param {string} word */
export function dealName(word) {
  return word === "any" || word === "sprint" ? difficultyName(word) : `${capital(word)} deal`;
}

/**
 * The kind of deal that a race has or had, if it is known.
 * @param {{ sprint?: boolean, category?: string | null, difficulty: string | null }} race
 */
export const categoryOf = (race) => (race.sprint ? "sprint" : (race.category ?? race.difficulty));

/** @param {number} share From 0 to 1. */
export const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * "30% head start, assist", or nothing.
 * @param {{ head_start?: number, assisted?: boolean }} racer
 */
export function handicapInWords({ head_start, assisted }) {
  return [head_start && `${head_start}% head start`, assisted && "assist"].filter(Boolean).join(", ");
}

/**
 * "Ann: assist · Bo: 30% head start", or nothing.
 * @param {{ name: string, head_start?: number, assisted?: boolean }[]} racers
 */
export const whoIsHelped = (racers) =>
  racers
    .filter(handicapInWords)
    .map((each) => `${each.name}: ${handicapInWords(each)}`)
    .join(" · ");

/** Why a racer has stopped, by their state. @type {Record<string, string>} */
export const WHY_OUT = { resigned: "resigned", lost: "no move left" };

/** A door that is not open. @type {Record<string, string>} */
export const SHUT_DOORS = { ask: "The host lets people in", locked: "Locked" };

/**
 * How a room's next race will be played, in a few words each.
 * @param {{ settings: RoomSettings, deal_chosen: boolean, members?: Member[] }} room
 * @param {boolean} canBeRated Whether two people may be in it, which a rated race needs.
 */
export function nextRaceInWords({ settings, deal_chosen, members = [] }, canBeRated) {
  const { difficulty, time_limit, grace, rated, strict, open_boards, sprint, assist, everyone_finishes } = settings;
  const hasHandicaps = members.some(handicapInWords);
  const counts = rated && !deal_chosen && !assist && !hasHandicaps;
  return [
    sprint ? "Sprint" : "",
    deal_chosen ? "Chosen deal" : sprint ? "" : dealName(difficulty),
    time_limit ? `${clockText(time_limit * 1000)} limit` : "Untimed",
    everyone_finishes ? "Everyone finishes" : grace === null ? "" : `${clockText(grace * 1000)} grace`,
    assist ? "Assist for all" : "",
    hasHandicaps ? "Handicaps" : "",
    counts ? (canBeRated ? "Rated" : "Rated once two people race") : "Unrated",
    strict ? "Strict: no undo" : "",
    open_boards ? "Open boards" : "",
  ].filter(Boolean);
}

/** @type {{ level: "page" | "knight" | "queen" | "king", note: string }[]} */
export const BOTS = [
  { level: "page", note: "A beginner can beat it" },
  { level: "knight", note: "Steady" },
  { level: "queen", note: "Quick and careful" },
  { level: "king", note: "An expert fears it" },
];
