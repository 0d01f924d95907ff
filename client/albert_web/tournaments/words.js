// A tournament's format, times and states in words.

import { capital, counted } from "../shell/words.js";

/** @import { ListedTournament, Row, TournamentSettings } from "../protocol.js" */

/** A moment in the reader's own zone, which is named. @param {string} moment */
export function momentText(moment) {
  const date = new Date(moment);
  return date.toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** "Series of 3 rounds". @param {TournamentSettings} settings */
export function formatInWords({ format, rounds, best_of, minutes }) {
  const texts = {
    series: `Series of ${counted(rounds, "round")}`,
    knockout: best_of > 1 ? `Knockout, best of ${best_of}` : "Knockout",
    arena: `Arena of ${counted(minutes, "minute")}`,
  };
  return texts[format] ?? capital(format);
}

/** @param {ListedTournament} tournament */
export function stateInWords({ state, cancelled }) {
  return cancelled ? "Cancelled" : ({ open: "Open", running: "Under way" }[state] ?? capital(state));
}

/** Empty for an entrant who is simply in. @param {Row} row */
export function entrantState({ state }) {
  return { in: "", unchecked: "not checked in", paused: "sitting out" }[state] ?? state;
}

/** @param {TournamentSettings} settings */
export const hasPoints = ({ format }) => format !== "knockout";

/** What the table is ordered by: "7 points", or in a knockout "2 wins". @param {Row} row @param {TournamentSettings} settings */
export const tallyOf = (row, settings) =>
  hasPoints(settings) ? counted(row.points, "point") : counted(row.wins, "win");
