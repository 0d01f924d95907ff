// The leaderboards, with the reader's own row on whichever page it is.

import { account } from "../net/account.js";
import { h } from "../shell/dom.js";
import { difficultyName, timeText } from "../shell/words.js";
import { nameLink } from "./labels.js";
import { address, fetched, here, pageNumber, pager, recordStyles, recordsPage, searchForm, tabs } from "./page.js";

/** @import { Leader, Leaderboard } from "../protocol.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { Page } from "../shell/router.js" */

const PAGE_SIZE = 25;
const BOARDS = { ratings: "Ratings", wins: "Wins", times: "Best times", daily: "Daily deal", deal: "One deal" };
const PERIODS = { all: "All time", month: "This month", week: "This week" };
const DIFFICULTIES = Object.fromEntries(["easy", "medium", "hard", "any"].map((each) => [each, difficultyName(each)]));

/** A leaderboard has the columns that its rows have something for. @type {Record<string, (row: Leader) => Child>} */
const COLUMNS = {
  Rating: ({ rating, provisional }) => rating !== null && `${rating}${provisional ? "?" : ""}`,
  Races: ({ races }) => races !== null && `${races}`,
  Wins: ({ wins }) => wins !== null && `${wins}`,
  Result: ({ name, seconds, home, race }) => {
    const text = seconds !== null ? timeText(seconds) : home !== null && `${home} home at best`;
    return text && race ? h("a", { href: address(`/races/${race}`, { racer: name }) }, text) : text;
  },
  Moves: ({ moves }) => moves !== null && `${moves}`,
};

/** @param {Page} page */
export async function open({ query, signal, setTitle }) {
  setTitle("Leaderboards");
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

/** @param {Leaderboard} board @param {string | null} sought */
function leaderboard({ title, note, rows, me, page, pages }, sought) {
  const isElsewhere = me && !rows.some((row) => row.name === me.name);
  const shown = isElsewhere ? [...rows, me] : rows;
  const columns = Object.entries(COLUMNS).filter(([, cell]) => shown.some(cell));
  const row = (/** @type {Leader} */ each) =>
    h(
      "tr",
      { class: each.name === me?.name && (isElsewhere ? "me apart" : "me") },
      h("td", { class: `rank rank-${each.rank}` }, h("span", {}, each.rank)),
      h("th", { scope: "row" }, nameLink(each)),
      columns.map(([, cell]) => h("td", { class: "number" }, cell(each))),
    );
  const headings = ["#", "Name", ...columns.map(([name]) => name)].map((name, at) =>
    h("th", { scope: "col", class: at > 1 && "number" }, name),
  );
  const table = h(
    "table",
    { class: "list leaders" },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, shown.map(row)),
  );
  return [
    h("h2", {}, inPlainWords(title)),
    pages > 0 && sought && whereabouts(sought, me, isElsewhere ? page : null),
    shown.length ? table : h("p", {}, pages ? `There is no page ${page}.` : "Nobody is on this leaderboard yet."),
    pager(page, page < pages, `Page ${page} of ${pages}`),
    h("p", { class: "muted small" }, inPlainWords(note)),
  ];
}

/** @param {string} sought @param {Leader | null} row @param {number | null} missingFrom The page on show, if the row is on another. */
function whereabouts(sought, row, missingFrom) {
  const who = sought === account.name ? "You are" : [h("bdi", {}, row?.name ?? sought), " is"];
  if (!row) return h("p", {}, who, " not on this leaderboard.");
  // Equals share a rank, so a row may lie beyond the page that its rank points to.
  const first = Math.ceil(row.rank / PAGE_SIZE);
  const link = missingFrom && h("a", { href: here({ page: first === missingFrom ? first + 1 : first }) }, "Go there");
  return h("p", {}, who, ` number ${row.rank}. `, link);
}

/** The difficulty `any` is one kind of deal, and not all of them. @param {string} text */
const inPlainWords = (text) =>
  text.replace(/: any$/, ": plain shuffle").replace("fresh any deal", "fresh plain shuffle");
