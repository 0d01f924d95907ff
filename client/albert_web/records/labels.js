// Results in words, with a mark on whatever does not count.

import { h } from "../shell/dom.js";
import { timeText, WHY_OUT } from "../shell/words.js";

/** @import { RaceResult, Standing } from "../protocol.js" */

/** A finisher's time, or how far anyone else got: that may be more than they ended on. @param {Standing} standing */
export function outcome({
  seconds,
  home,
  state,
  absent,
  too_fast,
  timed_by_client,
  head_start,
  assisted,
  personal_best,
}) {
  const why = absent ? ["did not play"] : ["at best,", WHY_OUT[state] ?? "unfinished"];
  return [
    h("span", { class: "figure" }, seconds === null ? `${home} home` : timeText(seconds)),
    seconds === null &&
      h(
        "small",
        { class: "muted why" },
        why.map((part) => [h("span", {}, part), " "]),
      ),
    too_fast && h("span", { class: "badge bad" }, "Too fast to count"),
    head_start > 0 && h("span", { class: "badge handicap" }, `${head_start}% head start`),
    assisted && h("span", { class: "badge handicap" }, "Assisted"),
    personal_best && h("span", { class: "badge good" }, "Best time"),
    timed_by_client && h("small", { class: "muted" }, "timed in an outage"),
  ];
}

/** @param {RaceResult} result */
export const voidMark = (result) => result.void && h("span", { class: "badge bad" }, "Voided");

/** A name that leads to its profile, if it is a person's. @param {{ name: string, kind?: string }} racer */
export function nameLink({ name, kind = "person" }) {
  const text = h("bdi", {}, name);
  return kind === "person"
    ? h("a", { class: "racer-name", href: profilePath(name) }, text)
    : h("span", { class: "racer-name" }, text);
}

/** A browser takes "." and ".." for steps in a path, even when they are escaped. @param {string} name */
export const profilePath = (name) => `/players/${encodeURIComponent(/^\.\.?$/.test(name) ? `${name} ` : name)}`;
