// A club's season: its table, its nights and rules, and the champions of earlier ones.

import { account } from "../net/account.js";
import { api } from "../net/api.js";
import { nameLink } from "../records/labels.js";
import { pageNumber, pager } from "../records/page.js";
import { attempt, confirmed } from "../shell/dialog.js";
import { h, refill } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { navigate } from "../shell/router.js";
import { counted, ordinal } from "../shell/words.js";
import { ROWS_IN_A_PAGE } from "../tournaments/following.js";
import { momentText } from "../tournaments/words.js";

/** @import { NightScore, Season, SeasonNight, SeasonRow } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */
/** @import { ShownClub } from "./club.js" */

/** @param {ShownClub} shown @param {Page} page */
export async function seasonPart(shown, { params, query, signal }) {
  const current = /** @type {Season} */ (shown.club.season);
  const [number, page] = [Number(params[2] || current.number), pageNumber(query)];
  const load = () => api(`${shown.route}/seasons/${number}?page=${page}`, { signal });
  const [main, rules] = [h("div", { class: "stack" }), h("section", { class: "panel stack" })];
  const end = async () => {
    if (
      !(await confirmed(
        `End season ${number} now?`,
        "End the season",
        "Its leader is champion, and the next one begins.",
      ))
    )
      return;
    await shown.change("/seasons/end", { season: number });
    navigate(`${shown.path}/seasons/${number}`);
  };
  /** @param {Season} season */
  const draw = (season) => {
    const mayEnd = season.state === "running" && shown.may("end_season");
    refill(main, [season, mayEnd], () => [tablePanel(shown, season, page), nightsPanel(season)]);
    refill(rules, [season.rules, mayEnd], () => [
      h("h2", {}, "Rules"),
      h(
        "ul",
        { class: "rules small" },
        season.rules.map((rule) => h("li", {}, rule)),
      ),
      mayEnd && h("button", { onclick: () => attempt(end) }, "End the season now"),
    ]);
  };
  draw(number === current.number && page === 1 ? current : await load());
  let seen = JSON.stringify(current);
  shown.show(() => {
    const now = JSON.stringify(shown.club.season);
    if (now !== seen) load().then(draw, () => {});
    seen = now;
  });
  return h("div", { class: "columns" }, main, h("div", { class: "stack" }, championsPanel(shown), rules));
}

/** @param {ShownClub} shown @param {Season} season @param {number} page */
function tablePanel(shown, { number, state, nights, season_nights, best_nights, players, rows }, page) {
  const pages = Math.ceil(players / ROWS_IN_A_PAGE);
  const played =
    state === "ended"
      ? `Ended after ${counted(nights.length, "night")}`
      : `${nights.length} of ${counted(season_nights, "night")} played`;
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "row apart" },
      h("h2", {}, `Season ${number}`),
      h(
        "p",
        { class: "row small" },
        number > 1 && h("a", { href: `${shown.path}/seasons/${number - 1}` }, "Earlier"),
        state === "ended" && h("a", { href: `${shown.path}/seasons/${number + 1}` }, "Later"),
      ),
    ),
    h("p", { class: "muted small" }, `${played} · the best ${best_nights} ${best_nights > 1 ? "count" : "counts"}`),
    rows.length
      ? seasonTable(rows)
      : h("p", {}, players ? "There is no such page." : "The table begins with the first night."),
    pager(page, page < pages, `${page} of ${pages}`),
  );
}

/** @param {SeasonRow[]} rows */
export function seasonTable(rows) {
  const line = (/** @type {SeasonRow} */ row) =>
    h(
      "tr",
      { class: row.member === account.id && "me" },
      h("td", { class: `rank rank-${row.place}` }, h("span", {}, row.place)),
      h("th", { scope: "row" }, nameLink(row), h("div", { class: "scores" }, row.scores.map(nightLink))),
      h("td", { class: "number muted" }, row.wins),
      h("td", { class: "number tally" }, row.points),
    );
  const headings = [
    ["#", "rank"],
    ["Player", ""],
    ["Won", "number"],
    ["Points", "number"],
  ].map(([text, look]) => h("th", { scope: "col", class: look }, text));
  return h("table", { class: "list ranking" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line)));
}

/** @param {NightScore} score */
function nightLink({ tournament, night, place, points, counts }) {
  const label = `Night ${night}: ${ordinal(place)}, ${counted(points, "point")}${counts ? "" : ", dropped"}`;
  const look = counts ? place === 1 && "first" : "dropped";
  return h("a", { href: `/t/${tournament}`, class: look, title: label, "aria-label": label }, points);
}

/** @param {Season} season */
function nightsPanel({ nights }) {
  const row = (/** @type {SeasonNight} */ { night, tournament, name, started_at, players, winner }) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `/t/${tournament}` },
        h("b", {}, `${night}. `, h("bdi", {}, name)),
        h(
          "small",
          { class: "muted" },
          `${momentText(started_at)} · ${counted(players, "player")}`,
          winner && [" · won by ", h("bdi", {}, winner)],
        ),
      ),
    );
  return (
    nights.length > 0 &&
    h("section", { class: "panel stack" }, h("h2", {}, "Nights"), h("ul", { class: "rooms" }, nights.map(row)))
  );
}

/** @param {ShownClub} shown */
export function championsPanel(shown) {
  return shown.panel(
    (club) => club.champions,
    ({ champions }) =>
      champions.length > 0 && [
        h("h2", {}, "Champions"),
        h(
          "ul",
          { class: "champions" },
          champions.map(({ season, name, points }) =>
            h(
              "li",
              {},
              icon("cup"),
              h("b", {}, h("bdi", {}, name)),
              h(
                "a",
                { class: "small", href: `${shown.path}/seasons/${season}` },
                `Season ${season}, ${counted(points, "point")}`,
              ),
            ),
          ),
        ),
      ],
  );
}
