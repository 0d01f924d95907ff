// The form in which a host decides how a room races.

import { Refusal } from "../net/api.js";
import { session } from "../net/player.js";
import { showDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { clockText } from "../shell/words.js";
import { assistField, dealField, lengthFields, selectField, switchField, typedField } from "./fields.js";
import { stylesLoaded } from "./styles.js";

/** @import { RoomSettings } from "../protocol.js" */

const DAY = 24 * 60 * 60;

/** @type {RoomSettings} */
export const USUAL_SETTINGS = {
  difficulty: "easy",
  deal: null,
  seats: 100,
  players: null,
  time_limit: 900,
  grace: null,
  strict: false,
  open_boards: false,
  rated: true,
  public: false,
  sprint: false,
  assist: false,
  everyone_finishes: false,
};

/**
 * The rows of the form, and a function that reads what was changed in them.
 * @param {RoomSettings} before
 * @param {object} options
 * @param {boolean} [options.isDealChosen] A deal chosen earlier is a secret even from the host, and can be kept.
 * @param {string[]} [options.without] The settings that play no part.
 * @param {number} [options.shown] How many rows are not folded away.
 * @param {boolean} [options.needsLimit]
 */
export function settingsFields(before, { isDealChosen = false, without = [], shown = 5, needsLimit = false } = {}) {
  const keep = switchField("Keep the chosen deal", "", true);
  const fields = {
    ...lengthFields(before.difficulty, before.sprint),
    time_limit: durationField(
      "Time limit",
      "",
      before.time_limit,
      needsLimit ? "" : "None",
      [180, 300, 600, 900, 1200, 1800, 3600],
      10,
    ),
    public: switchField(
      "In the lobby",
      "Anyone on the server can find the room. Otherwise they need the invite.",
      before.public,
    ),
    rated: switchField("Rated", "Counts for ratings, if two or more people race a fresh deal.", before.rated),
    assist: assistField(before.assist),
    everyone_finishes: switchField(
      "Everyone finishes",
      "No grace period: only the time limit cuts anybody off.",
      before.everyone_finishes,
    ),
    strict: switchField("Strict", "No undo and no restart, and a racer with no move left has lost.", before.strict),
    open_boards: switchField("Open boards", "Spectators may look at the racers' cards.", before.open_boards),
    seats: countField("Seats", "Bots take seats too.", before.seats, ""),
    players: countField(
      "Start when this many are ready",
      "The race then starts by itself.",
      before.players,
      "Everyone",
    ),
    grace: durationField(
      "Grace period",
      "How long the others play on after the first finish. The usual is 2:00 or half the winner's time, if longer.",
      before.grace,
      "The usual",
      [0, 30, 60, 120, 300, 600],
      0,
    ),
    deal: dealField(),
  };
  const asked = Object.entries(fields).filter(([name]) => !without.includes(name));
  const rows = asked.map(([, { row }]) => row);
  /** @returns {Partial<RoomSettings>} */
  const read = () => {
    const was = { ...before, deal: isDealChosen && !keep.read() ? "chosen" : null };
    const values = asked.map(([name, field]) => [name, field.read()]);
    return Object.fromEntries(
      values.filter(([name, value]) => value !== was[/** @type {keyof RoomSettings} */ (name)]),
    );
  };
  const more = h(
    "details",
    {},
    h("summary", {}, "More settings"),
    h("div", { class: "stack" }, rows.slice(shown), isDealChosen && keep.row),
  );
  return { rows: [...rows.slice(0, shown), more], read };
}

export async function showRoomSettings() {
  await stylesLoaded();
  if (!session.room) return;
  const { rows, read } = settingsFields(session.room.settings, {
    isDealChosen: session.room.deal_chosen,
    without: session.room.club ? ["public"] : [],
  });
  const save = async () => {
    const settings = read();
    if (Object.keys(settings).length) await session.ask({ type: "configure", settings });
    dialog.close();
  };
  const note = session.running && h("p", { class: "muted" }, "Changes apply from the next race.");
  const dialog = showDialog("Room settings", note, form(save, rows, h("button", { class: "primary" }, "Save")));
}

/** @param {string} label @param {string} note @param {number | null} value @param {string} placeholder What leaving it empty means, if it may be. */
function countField(label, note, value, placeholder) {
  return typedField(label, note, { value, placeholder, inputmode: "numeric" }, (text) => {
    if (!text && placeholder) return null;
    if (/^\d{1,3}$/.test(text) && Number(text) >= 1 && Number(text) <= 100) return Number(text);
    throw new Refusal("bad_request", `${label}: give a number from 1 to 100.`);
  });
}

/**
 * A choice among the usual times in seconds, or one that is typed.
 * @param {string} label @param {string} note @param {number | null} value @param {string} none @param {number[]} usual @param {number} least
 */
function durationField(label, note, value, none, usual, least) {
  const times = [...new Set([...usual, value ?? usual[0]])].sort((one, other) => one - other);
  /** @type {[string, string][]} */
  const options = times.map((seconds) => [`${seconds}`, clockText(seconds * 1000)]);
  if (none) options.push(["null", none]);
  const choice = selectField(label, note, `${value}`, [...options, ["other", "Another…"]]);
  const other = typedField(`${label} in minutes`, "Such as 12, or 2:30.", {}, (text) => {
    const [, minutes, seconds = 0] = /^(\d{1,4})(?::([0-5]\d))?$/.exec(text) ?? [];
    const total = Number(minutes) * 60 + Number(seconds);
    if (total >= least && total <= DAY) return total;
    throw new Refusal(
      "bad_request",
      `${label}: give a time such as 12 or 2:30, from ${clockText(least * 1000)} to a day.`,
    );
  });
  const onchange = () => {
    other.row.hidden = choice.read() !== "other";
  };
  onchange();
  /** @returns {number | null} */
  const read = () => (other.row.hidden ? JSON.parse(choice.read()) : other.read());
  return { row: h("div", { class: "stack", onchange }, choice.row, other.row), read };
}
