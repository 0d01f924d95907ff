// What surrounds a card table that has the whole window: the clock, the place, lanes, news and buttons.

import { session } from "../net/player.js";
import { attempt } from "../shell/dialog.js";
import { every, h, setText } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { trouble } from "../shell/notices.js";
import { clockText, handicapInWords, ordinal } from "../shell/words.js";
import { ignored } from "./chat.js";
import { Lanes, laneOf } from "./lanes.js";
import { Commentary, isLead, raceInWords, rank, shortlist } from "./standing.js";

/** @import { LiveRace } from "../net/live-race.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { IconName } from "../shell/icons.js" */

export const WARNING_MS = 60_000;
const NOTES_KEPT = 8;
const NOTE_FRESH_MS = 6000;
const CROWD = 5;
// The same three layouts as in table-frame.css.
const upright = matchMedia("(max-aspect-ratio: 1/1)");
const low = matchMedia("(max-height: 519px), (max-width: 899px)");

/** @param {string} title @param {Child} table @param {Child} side @param {Child} buttons */
export function tableFrame(title, table, side, buttons) {
  return h(
    "div",
    { class: "table-frame" },
    h("h1", { class: "visually-hidden" }, title),
    h("div", { class: "side" }, side),
    h("div", { class: "cards" }, table),
    h("div", { class: "tools" }, buttons),
  );
}

/** A button under the table. A tap leaves the focus alone, so that Space and Enter stay the table's. @param {IconName} picture @param {string} label @param {() => unknown} work */
export function tool(picture, label, work) {
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return h(
    "button",
    { class: "quiet", onmousedown, onclick: () => attempt(work) },
    icon(picture),
    h("span", {}, label),
  );
}

/**
 * How a race stands, kept up to date. `draw` is for changes that the server has not yet heard of.
 * @param {LiveRace} race
 * @param {number | null} seat Whose place is shown.
 * @param {AbortSignal} signal
 * @param {(seat: number) => string} [linkTo]
 */
export function raceSide(race, seat, signal, linkTo) {
  const { racers } = race.terms;
  const [clock, left, place] = [
    h("b", { class: "clock", role: "timer" }),
    h("span", { class: "left" }),
    h("b", { class: "my-place" }),
  ];
  const status = h("p", { class: "status", role: "status" });
  const lag = h("span");
  const notes = h("div", { class: "notes", "aria-hidden": "true" });
  const lanes = new Lanes(linkTo);
  lanes.element.classList.toggle("many", racers.length > 2);
  const commentary = new Commentary(rank(race), race.run.seat);
  let isStale = false;
  let latest = { text: "", at: 0 };
  const isFresh = () => latest.text && performance.now() - latest.at < NOTE_FRESH_MS;
  /** @param {string} text */
  const note = (text) => {
    // A lead that swaps back and forth must not push everything else out.
    if (isLead(text) && isLead(notes.lastChild?.textContent ?? "")) notes.lastChild?.remove();
    if (!isLead(text) || isLead(latest.text) || !isFresh()) latest = { text, at: performance.now() };
    notes.append(h("p", {}, text));
    if (notes.childElementCount > NOTES_KEPT) notes.firstChild?.remove();
  };
  const tick = () => {
    const { elapsed, remaining, paused } = race;
    const problem = trouble(session);
    const time = clockText(elapsed);
    if (time !== clock.textContent) {
      if (isStale) draw();
      setText(
        lag,
        session.connection.isOnline && session.connection.lag ? ` · ${Math.round(session.connection.lag)} ms` : "",
      );
    }
    setText(clock, time);
    // Counted from the whole second on show, so that the two clocks tick together.
    setText(
      left,
      paused
        ? "paused"
        : remaining === null
          ? ""
          : `${clockText(remaining && remaining + (elapsed % 1000) + 990)} left`,
    );
    left.classList.toggle("late", remaining !== null && remaining <= WARNING_MS);
    setText(status, problem || (isFresh() ? latest.text : ""));
    status.classList.toggle("trouble", Boolean(problem));
  };
  const draw = () => {
    isStale = false;
    const entries = rank(race);
    const most = upright.matches
      ? 4
      : Math.max(3, Math.floor(low.matches ? (innerHeight - 200) / 24 : (innerHeight - 360) / 36));
    lanes.show(
      shortlist(entries, seat, most).map((entry) => laneOf(entry)),
      seat,
    );
    const mine = entries.find((entry) => entry.seat === seat);
    setText(place, mine && entries.length > 1 ? `${ordinal(mine.place)} of ${entries.length}` : "");
    for (const text of commentary.follow(entries)) note(text);
  };
  let hasPace = false;
  const showPace = () => {
    if (hasPace || !race.splits || seat !== race.run.seat) return;
    hasPace = true;
    attempt(async () => left.after((await import("./pace.js")).livePace(race, note, signal)));
  };
  session.listen((news) => {
    // A crowd is drawn in the frame that moves the clock on. More frames would keep a slow phone's taps waiting.
    if (news.type === "progress" && racers.length >= CROWD && news.racers.every((each) => each.state === "racing"))
      isStale = true;
    else if (["progress", "race", "rollback", "result"].includes(news.type)) draw();
    if (news.type === "splits") showPace();
    if (news.type === "notice") note(news.message);
    if (news.type === "chat" && !ignored.has(news.member)) note(`${news.name}: ${news.text}`);
  }, signal);
  addEventListener("resize", draw, { signal });
  const helped = racers.filter(handicapInWords).map((each) => `${each.name}: ${handicapInWords(each)}`);
  if (helped.length) note(helped.join(" · "));
  draw();
  every(100, signal, tick);
  const terms = h("p", { class: "terms" }, raceInWords(race.terms), lag);
  const hud = h("div", { class: "hud" }, clock, left, place);
  showPace();
  return { parts: [hud, lanes.element, h("div", { class: "news" }, status, terms), notes], draw };
}
