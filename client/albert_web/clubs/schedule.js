// A club's schedule, its calendar feed, and the form that adds to it.

import { publicAddress, randomKey } from "../net/account.js";
import { Refusal } from "../net/api.js";
import { copyBox } from "../room/share.js";
import { attempt, confirmed } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { navigate } from "../shell/router.js";
import { fieldGroup, nextHour, ownZone, tournamentFields } from "../tournaments/fields.js";
import { formatInWords, momentText } from "../tournaments/words.js";
import { choiceField, selectField, switchField, typedField } from "../views/fields.js";

/** @import { ScheduleEntry } from "../protocol.js" */
/** @import { ShownClub } from "./club.js" */

/** @param {ShownClub} shown */
export function schedulePart(shown) {
  const entries = shown.panel(
    ({ schedule, may }) => [schedule, may],
    ({ schedule }) => [
      h("h2", {}, "Schedule"),
      schedule.length
        ? h(
            "ul",
            { class: "schedule" },
            schedule.map((entry) => entryRow(shown, entry)),
          )
        : h("p", { class: "muted" }, "Nothing is scheduled."),
      shown.may("schedule") && h("a", { class: "button primary", href: `${shown.path}/plan` }, "Schedule a tournament"),
    ],
  );
  return h("div", { class: "columns" }, entries, calendarPanel(shown));
}

/** @param {ShownClub} shown @param {ScheduleEntry} entry */
function entryRow(shown, { id, name, when, next_at, tournament, settings, counts }) {
  const remove = async () => {
    const detail = "Its next night is cancelled, unless that has begun. Past nights stay.";
    if (await confirmed(`Take ${name} off the schedule?`, "Take it off", detail))
      await shown.change(`/schedule/${id}`, undefined, "DELETE");
  };
  return h(
    "li",
    {},
    h("b", {}, h("bdi", {}, name)),
    h("span", {}, when),
    h(
      "small",
      { class: "muted" },
      formatInWords(settings),
      counts ? " · counts for the season" : " · outside the season",
    ),
    next_at && h("small", {}, `Next, in your time: ${momentText(next_at)}`),
    h(
      "p",
      { class: "row" },
      tournament && h("a", { class: "button", href: `/t/${tournament}` }, "Next night"),
      shown.may("schedule") &&
        h("button", { class: "danger", "aria-label": `Take off ${name}`, onclick: () => attempt(remove) }, "Take off"),
    ),
  );
}

/** @param {ShownClub} shown */
function calendarPanel(shown) {
  const replace = async () => {
    if (await confirmed("Replace your calendar's address?", "Replace", "Calendars that use the old one stop updating."))
      await shown.change("/calendar");
  };
  return shown.panel(
    ({ calendar, may }) => [calendar, may],
    ({ calendar }) => {
      if (!calendar) return null;
      const url = publicAddress(calendar);
      return [
        h("h2", {}, "In your calendar"),
        h(
          "p",
          { class: "muted small" },
          "Subscribe to this address, and the nights appear by themselves. Whoever has it can read them.",
        ),
        copyBox("Calendar address", url),
        h(
          "p",
          { class: "row even" },
          h("a", { class: "button", href: url.replace(/^https?/, "webcal") }, "Subscribe"),
          h("a", { class: "button", href: calendar, download: `${shown.club.slug}.ics` }, "Download"),
        ),
        shown.may("replace_calendar") &&
          h("button", { class: "link small", onclick: () => attempt(replace) }, "Replace the address"),
      ];
    },
  );
}

/** @param {ShownClub} shown */
export function planPart(shown) {
  if (!shown.may("schedule"))
    return h("p", { class: "panel" }, "Only the club's organisers can schedule a tournament.");
  const [fields, key] = [tournamentFields(), randomKey()];
  const at = typedField("First date and time", "", { type: "datetime-local", value: nextHour() }, (text) => {
    if (!text) throw new Refusal("bad_request", "First date and time: choose both.");
    return `${text.slice(0, 16)}:00`;
  });
  const zones = [...new Set([ownZone(), "UTC", ...Intl.supportedValuesOf("timeZone")])];
  const zone = selectField(
    "Time zone",
    "The nights keep their hour there when its clocks change.",
    ownZone(),
    zones.map((each) => [each, each.replaceAll("_", " ")]),
  );
  for (const { row } of [at, zone]) row.classList.add("wide");
  const repeat = choiceField("Repeats", "", "weekly", [
    ["once", "Once"],
    ["daily", "Daily"],
    ["weekly", "Weekly"],
    ["fortnightly", "Fortnightly"],
  ]);
  const counts = switchField("Counts for the season", "", true);
  const submit = async () => {
    const when = { at: at.read(), zone: zone.read(), repeat: repeat.read() };
    await shown.change("/schedule", { ...when, settings: fields.read(), counts: counts.read(), key });
    navigate(`${shown.path}/schedule`, { replace: true });
  };
  return h(
    "section",
    { class: "panel stack slim" },
    h("h2", {}, "Schedule a tournament"),
    form(
      submit,
      fields.formatRows,
      fieldGroup("When", at.row, zone.row, repeat.row, counts.row),
      fields.raceRows,
      h("button", { class: "primary large" }, "Add to the schedule"),
    ),
  );
}
