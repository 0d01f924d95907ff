// Choosing among the leaderboards.

import { account } from "../net/account.js";
import { h } from "../shell/dom.js";
import { difficultyName } from "../shell/words.js";
import { leaderboard, PAGE_SIZE } from "./leaderboard-table.js";
import { address, fetched, here, pageNumber, recordStyles, recordsPage, searchForm, tabs } from "./page.js";

/** @import { Leaderboard } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

const BOARDS = { ratings: "Ratings", wins: "Wins", times: "Best times", daily: "Daily deal", deal: "One deal" };
const PERIODS = { all: "All time", month: "This month", week: "This week" };
const LENGTHS = { false: "Whole deals", true: "Sprints" };
const DIFFICULTIES = Object.fromEntries(
  ["gentle", "easy", "medium", "hard", "any", "sprint"].map((each) => [each, difficultyName(each)]),
);

/** @param {Page} page */
export async function open({ query, signal, setTitle }) {
  setTitle("Leaderboards");
  if (!query.get("difficulty")) query.set("difficulty", "easy");
  /** @type {(name: string, options: Record<string, string>) => string} */
  const chosen = (name, options) =>
    Object.keys(options).find((each) => each === query.get(name)) ?? Object.keys(options)[0];
  /** @type {(title: string, name: string, options: Record<string, string>) => Element} */
  const choice = (title, name, options) =>
    tabs(
      title,
      Object.entries(options).map(([value, text]) => [text, here({ [name]: value })]),
      Object.keys(options).indexOf(chosen(name, options)),
    );
  const board = chosen("board", BOARDS);
  const [period, difficulty] = [
    ["wins", "times"].includes(board) ? chosen("period", PERIODS) : null,
    chosen("difficulty", DIFFICULTIES),
  ];
  const [deal, day] = [
    board === "deal" ? query.get("deal")?.replace(/^#? *0*/, "") : null,
    board === "daily" ? query.get("day") : null,
  ];
  const me = query.get("name") || account.name;
  const path = address(`/api/leaderboards/${board}`, {
    period,
    difficulty,
    sprint: board === "ratings" && chosen("sprint", LENGTHS) === "true" ? "true" : null,
    deal,
    day,
    me,
    page: pageNumber(query),
    size: PAGE_SIZE,
  });
  const [content] = await Promise.all([
    board === "deal" && !/^\d{1,20}$/.test(deal ?? "")
      ? h("p", { class: "muted" }, "Give a deal's number, of up to 20 digits, to see everyone's first attempt.")
      : fetched(path, signal, (/** @type {Leaderboard} */ found) => leaderboard(found, me)),
    recordStyles(),
  ]);
  /** @type {Parameters<typeof searchForm>[1]} */
  const fields = [["name", "Find a player", { value: query.get("name"), maxlength: 100 }]];
  if (board === "deal")
    fields.unshift(["deal", "Deal number", { value: query.get("deal"), inputmode: "numeric", maxlength: 40 }]);
  if (board === "daily") fields.unshift(["day", "Day", { value: day, type: "date", max: "9999-12-31" }]);
  return recordsPage(
    "Leaderboards",
    choice("Leaderboard", "board", BOARDS),
    board === "ratings" && h("div", { class: "row filters" }, choice("Kind of race", "sprint", LENGTHS)),
    period &&
      h(
        "div",
        { class: "row filters" },
        choice("Period", "period", PERIODS),
        board === "times" && choice("Deals", "difficulty", DIFFICULTIES),
      ),
    searchForm("Show", fields),
    h("section", { class: "panel stack" }, content),
  );
}
