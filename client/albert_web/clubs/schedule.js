// A club's schedule, and its calendar feed.

import { publicAddress } from "../net/account.js";
import { copyBox } from "../room/share.js";
import { attempt, confirmed } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { formatInWords, momentText } from "../tournaments/words.js";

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
        h("a", { class: "button", href: `${shown.path}/plan?entry=${id}`, "aria-label": `Change ${name}` }, "Change"),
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
