// A player's career.

import { stylesLoaded as duelStyles } from "../duels/online.js";
import { duelButtons, rivalsTable } from "../duels/rivals.js";
import { account } from "../net/account.js";
import { api } from "../net/api.js";
import { h, svg } from "../shell/dom.js";
import { counted, difficultyName, timeText } from "../shell/words.js";
import { address, recordStyles, recordsPage } from "./page.js";
import { raceList } from "./race-list.js";

/** @import { Profile } from "../protocol.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ params: [name], signal, setTitle }) {
  /** @type {[Profile, unknown, unknown]} */
  const [profile] = await Promise.all([
    api(address("/api/profile", { name: name.trim(), me: account.name }), { signal }),
    recordStyles(),
    duelStyles(),
  ]);
  setTitle(profile.name);
  const { rating, provisional, rank, rating_history, all_best_times, sprint, recent, head_to_head: duel } = profile;
  const rankLink = rank && h("a", { href: address("/leaderboards", { name: profile.name }) }, `number ${rank}`);
  const sprintLink = h(
    "a",
    { href: address("/leaderboards", { name: profile.name, sprint: "true" }) },
    `number ${sprint?.rank}`,
  );
  const times = all_best_times.map((each) =>
    fact(
      difficultyName(each.difficulty),
      h("a", { href: address(`/races/${each.race}`, { racer: profile.name }) }, timeText(each.seconds)),
    ),
  );
  return recordsPage(
    profile.name,
    duelButtons(profile.name, signal),
    h(
      "dl",
      { class: "facts panel" },
      fact("Rating", rating ?? "None yet", rating !== null && provisional ? "provisional" : rankLink),
      fact("Races", profile.races, `${profile.finishes} finished`),
      fact("Wins", profile.wins, "against people"),
      fact("Bot wins", profile.bot_wins, "against bots and ghosts"),
      fact("Streak", profile.streak, `${profile.best_streak} at best`),
      fact("Sprint rating", sprint?.rating ?? "None yet", sprint && (sprint.provisional ? "provisional" : sprintLink)),
    ),
    h("p", { class: "muted small" }, "Only finishing first against another person counts for wins and the streak."),
    duel &&
      section(
        "Against you",
        h("p", {}, `Ahead of you ${counted(duel.ahead, "time")}, behind ${duel.behind}, level ${duel.level}.`),
      ),
    profile.rivals.length > 0 && section("Rivals", rivalsTable(profile.rivals)),
    rating_history.length > 1 && section("Rating", ratingGraph(rating_history)),
    times.length > 0 && section("Best times", h("dl", { class: "facts" }, times)),
    section(
      "Latest races",
      recent.length ? raceList(recent, profile.name) : h("p", { class: "muted" }, "No race yet."),
      recent.length > 0 && h("a", { class: "button", href: address("/races", { player: profile.name }) }, "All races"),
    ),
  );
}

/** @param {string} title @param {Child[]} content */
const section = (title, ...content) => h("section", { class: "panel stack" }, h("h2", {}, title), ...content);

/** @param {string} name @param {Child} value @param {Child} [note] */
const fact = (name, value, note) =>
  h("div", {}, h("dt", {}, name), h("dd", {}, value), note && h("dd", { class: "note" }, note));

/** @param {number[]} ratings Oldest first. */
function ratingGraph(ratings) {
  const [low, high, last] = [Math.min(...ratings), Math.max(...ratings), ratings.length - 1];
  const points = ratings
    .map((rating, at) => `${at},${high === low ? 50 : (100 * (high - rating)) / (high - low)}`)
    .join(" ");
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none" },
    svg("polygon", { points: `0,100 ${points} ${last},100` }),
    svg("polyline", { points }),
  );
  const words = `From ${ratings[0]} to ${ratings[last]} over ${ratings.length} rated races`;
  return h(
    "div",
    { class: "rating-graph", role: "img", "aria-label": words },
    h("div", {}, h("span", {}, high), h("span", {}, low)),
    drawing,
  );
}
