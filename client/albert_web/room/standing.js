// A race as it stands: places, whom to show when space is short, and what is worth saying.

import { clockText, dealName, difficultyName } from "../shell/words.js";

/** @import { Racer, RacerProgress, RaceState } from "../protocol.js" */
/** @typedef {RacerProgress & { place: number, name: string }} Entry */

/**
 * The places if the race ended now: finishers by time, then by the most cards home. Equals share a place.
 * @param {Racer[]} racers @param {RacerProgress[]} progress
 */
export function rank(racers, progress) {
  /** @param {RacerProgress} one @param {RacerProgress} other */
  const compare = (one, other) => other.best - one.best || (one.finish_ms ?? 2 ** 40) - (other.finish_ms ?? 2 ** 40);
  /** @type {Entry[]} */
  const entries = [];
  for (const each of [...progress].sort((one, other) => compare(one, other) || one.seat - other.seat)) {
    const last = entries.at(-1);
    const place = last && !compare(last, each) ? last.place : entries.length + 1;
    entries.push({ ...each, place, name: racers[each.seat].name });
  }
  return entries;
}

/** At most `most` entries: the leaders, then `seat` among its neighbours. @param {Entry[]} entries @param {number | null} seat @param {number} most */
export function shortlist(entries, seat, most) {
  const mine = entries.findIndex((entry) => entry.seat === seat);
  if (mine < most - 1 || entries.length <= most) return entries.slice(0, most);
  const leaders = Math.max(1, Math.floor((most - 1) / 2));
  const around = most - leaders;
  const end = Math.min(entries.length, mine + 1 + Math.floor((around - 1) / 2));
  return [...entries.slice(0, leaders), ...entries.slice(end - around, end)];
}

/** The terms of the race under way, which the room's settings for the next one may not be. @param {RaceState} terms */
export function raceInWords({ difficulty, deal, hide_deal, rated, strict }) {
  const parts = [
    !hide_deal && `Deal ${deal}`,
    difficulty && (hide_deal ? dealName : difficultyName)(difficulty),
    rated ? "Rated" : "Unrated",
    strict && "Strict",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Notes on a change of leader, and on who finishes, drops, returns, restarts or gives up. */
export class Commentary {
  #known;
  #leader;
  #seat;

  /** @param {Entry[]} entries @param {number | null} seat */
  constructor(entries, seat) {
    this.#known = entries;
    this.#leader = soleLeader(entries)?.seat;
    this.#seat = seat;
  }

  /** What is new since the last call. @param {Entry[]} entries */
  follow(entries) {
    const notes = [];
    const leader = soleLeader(entries);
    if (leader && leader.seat !== this.#leader) {
      this.#leader = leader.seat;
      notes.push(`${leader.seat === this.#seat ? "You take" : `${leader.name} takes`} the lead`);
    }
    for (const now of entries) {
      const before = this.#known.find((each) => each.seat === now.seat);
      const news = before && now.seat !== this.#seat && newsOf(before, now);
      if (news) notes.push(`${now.name} ${news}`);
    }
    this.#known = entries;
    return notes;
  }
}

/** @param {string} note */
export const isLead = (note) => note.endsWith(" the lead");

/** @param {Entry[]} entries */
function soleLeader(entries) {
  return entries[1]?.place > 1 ? entries[0] : null;
}

/** @param {Entry} before @param {Entry} now */
function newsOf(before, now) {
  if (now.state !== before.state) {
    if (now.finish_ms !== null) return `finished in ${clockText(now.finish_ms)}`;
    return now.state === "resigned" ? "resigned" : "has no move left";
  }
  if (now.state === "racing" && now.connected !== before.connected) return now.connected ? "is back" : "dropped out";
  return now.restarts > before.restarts && "restarted";
}
