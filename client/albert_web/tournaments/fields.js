// The form in which an organiser decides how a tournament runs.

import { Refusal } from "../net/api.js";
import { h } from "../shell/dom.js";
import { textField } from "../shell/forms.js";
import { BOTS, capital } from "../shell/words.js";
import { choiceField, selectField, typedField } from "../views/fields.js";
import { settingsFields, USUAL_SETTINGS } from "../views/room-settings.js";

/** @import { TournamentSettings } from "../protocol.js" */
/** @import { Child } from "../shell/dom.js" */

const ABOUT = {
  series: "Everybody races the same deal, for some rounds, with points by place. Nobody waits.",
  knockout: "One against one, seeded by rating, until one is left. Up to 256 entrants.",
  arena: "For a set time, whoever is free races others near them in the table. Sprints suit it.",
};

/**
 * @param {string} label @param {string} note @param {number | null | undefined} value
 * @param {[least: number, most: number]} range @param {string} [placeholder] What leaving it empty means, if it may be.
 */
export function numberField(label, note, value, [least, most], placeholder) {
  return typedField(label, note, { value, placeholder, inputmode: "numeric" }, (text) => {
    if (!text && placeholder) return null;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new Refusal("bad_request", `${label}: give a number from ${least} to ${most}.`);
  });
}

/** @param {string} title @param {Child[]} content */
export const fieldGroup = (title, ...content) =>
  h("section", { class: "stack field-group" }, h("h2", {}, title), ...content);

/** @param {string} text @param {number} rounds */
function readCuts(text, rounds) {
  const cuts = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (!cuts.every((cut, at) => Number.isInteger(cut) && cut >= 2 && cut < (cuts[at - 1] ?? 2001)))
    throw new Refusal("bad_request", "Cuts: give numbers from 2 to 2000, each below the one before, such as 8, 4.");
  if (cuts.length >= rounds) throw new Refusal("bad_request", "Cuts: there must be more rounds than cuts.");
  return cuts;
}

/**
 * All but when it starts and who can find it.
 * @param {Partial<TournamentSettings>} before
 */
export function tournamentFields(before = {}) {
  const name = textField("Title", { maxlength: 40, placeholder: "Such as Friday Cup", value: before.name });
  const format = choiceField("Format", "", before.format ?? "series", [
    ["series", "Series"],
    ["knockout", "Knockout"],
    ["arena", "Arena"],
  ]);
  const about = h("small", { class: "muted", "aria-live": "polite" });
  format.row.append(about);
  const rounds = numberField("Rounds", "", before.rounds ?? 3, [1, 20]);
  const cuts = typedField(
    "Cuts",
    "How many go on to each of the last rounds: 8, 4 ends in a round of eight and a final of four.",
    { placeholder: "None", value: before.cuts?.join(", ") },
    (text) => readCuts(text, rounds.read() ?? 0),
  );
  const bestOf = choiceField(
    "A match is the best of",
    "",
    `${before.best_of ?? 1}`,
    ["1", "3", "5", "7"].map((each) => [each, each]),
  );
  const minutes = numberField(
    "Minutes",
    "Heats that have been called by then still count.",
    before.minutes ?? 30,
    [1, 240],
  );
  const rest = numberField("Break in seconds", "Between races.", before.break_seconds, [0, 3600], "The usual");
  const bots = selectField("Bots", "They fill empty places at the start, and are never rated.", before.bots ?? "", [
    ["", "None"],
    ...BOTS.map(({ level }) => /** @type {[string, string]} */ ([level, capital(level)])),
  ]);
  const usualRace = before.race ?? USUAL_SETTINGS;
  const race = settingsFields(usualRace, {
    without: ["public", "seats", "players", "deal"],
    shown: 4,
    needsLimit: true,
  });
  const asked = { series: [rounds, cuts, rest], knockout: [bestOf, rest], arena: [minutes] };
  const follow = () => {
    const shown = asked[format.read()].map((field) => field.row);
    for (const { row } of Object.values(asked).flat()) row.hidden = !shown.includes(row);
    about.textContent = ABOUT[format.read()];
  };
  format.row.addEventListener("change", follow);
  follow();
  const ofFormat = {
    series: () => ({ rounds: rounds.read() ?? 0, cuts: cuts.read(), break_seconds: rest.read() }),
    knockout: () => ({ best_of: /** @type {1 | 3 | 5 | 7} */ (Number(bestOf.read())), break_seconds: rest.read() }),
    arena: () => ({ minutes: minutes.read() ?? 0 }),
  };
  return {
    formatRows: [name.row, format.row, rounds.row, cuts.row, bestOf.row, minutes.row, rest.row, bots.row],
    raceRows: fieldGroup("Its races", race.rows),
    /** @returns {Partial<TournamentSettings>} */
    read: () => ({
      name: name.input.value.trim() || null,
      format: format.read(),
      ...ofFormat[format.read()](),
      bots: BOTS.find(({ level }) => level === bots.read())?.level ?? null,
      race: { ...usualRace, ...race.read() },
    }),
  };
}

/** The next full hour, as a `datetime-local` box wants it. */
export function nextHour() {
  const date = new Date();
  date.setHours(date.getHours() + 1, 0, 0, 0);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** By hand, at a time of the reader's day, or once so many have entered. */
export function startFields() {
  const way = choiceField("It starts", "", "hand", [
    ["hand", "By hand"],
    ["time", "At a time"],
    ["count", "When full"],
  ]);
  const time = typedField(
    "Date and time",
    `In your own zone, ${ownZone()}. Everybody sees it in theirs.`,
    { type: "datetime-local", value: nextHour() },
    (text) => {
      if (Number.isNaN(Date.parse(text))) throw new Refusal("bad_request", "Date and time: choose both.");
      return new Date(text).toISOString();
    },
  );
  time.row.classList.add("wide");
  const sooner = numberField("Or sooner, with entrants", "", null, [2, 2000], "No");
  const count = numberField("Entrants", "It starts as soon as so many have entered.", 8, [2, 2000]);
  const follow = () => {
    time.row.hidden = sooner.row.hidden = way.read() !== "time";
    count.row.hidden = way.read() !== "count";
  };
  way.row.addEventListener("change", follow);
  follow();
  const readers = {
    hand: () => ({}),
    time: () => ({ starts_at: time.read(), players: sooner.read() }),
    count: () => ({ players: count.read() }),
  };
  /** @type {() => Partial<TournamentSettings>} */
  const read = () => readers[way.read()]();
  return { rows: [way.row, time.row, sooner.row, count.row], read };
}
