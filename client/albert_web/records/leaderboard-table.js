// One page of a leaderboard, with the reader's own row on whichever page it is.

import { account } from "../net/account.js";
import { h } from "../shell/dom.js";
import { timeText } from "../shell/words.js";
import { nameLink } from "./labels.js";
import { address, here, pager } from "./page.js";

/** @import { Leader, Leaderboard } from "../protocol.js" */
/** @import { Child } from "../shell/dom.js" */

export const PAGE_SIZE = 25;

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

/** @param {Leaderboard} board @param {string | null} sought */
export function leaderboard({ title, note, rows, me, page, pages }, sought) {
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
