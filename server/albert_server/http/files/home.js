// The front page.

import { badge, byId, choice, el, name, note, notify, show, showCommand, table } from "./dom.js";
import { Spectator, read } from "./server.js";
import { place } from "./standings.js";
import { count, kindOf, listed, outcome, termsOf, when } from "./words.js";

const REFRESH_MS = 30_000;
const ROWS = 10;
const PHASES = { waiting: "Open", dealing: "Starting", countdown: "Starting", racing: "Racing" };
const COLUMNS = {
  ratings: [
    ["Races", "number minor", (row) => row.races],
    ["Rating", "number", (row) => `${row.rating}${row.provisional ? "?" : ""}`],
  ],
  wins: [["Wins", "number", (row) => row.wins]],
  times: [["Time", "number", (row) => el("a", { href: `/races/${row.race}` }, outcome(row))]],
  daily: [
    ["Moves", "number minor", (row) => row.moves],
    ["Result", "number", outcome],
  ],
};

/** A leaderboard in the element `id`, at whichever page and query were last chosen. */
class Leaderboard {
  #id;
  #asked;

  constructor(id, query) {
    this.#id = id;
    this.query = { ...query, page: 1, size: ROWS };
  }

  choose(changes) {
    this.query = { ...this.query, page: 1, ...changes };
    return this.refresh().catch((error) => notify(error.message));
  }

  async refresh() {
    const { board, ...query } = this.query;
    const asked = (this.#asked = read(`leaderboards/${board}`, query));
    const found = await asked;
    if (asked === this.#asked) this.#show(found); // or a later choice has overtaken this one
    return found;
  }

  #show({ board, rows, page, pages, note: explanation }) {
    const columns = [
      ["#", "rank", (row) => place(row.rank)],
      ["Player", "who", (row) => name(row.name)],
      ...COLUMNS[board],
    ];
    const turn = (label, to) => {
      const button = el("button", {}, label);
      button.disabled = to < 1 || to > pages;
      button.onclick = () => this.choose({ page: to });
      return button;
    };
    const pager = el(
      "nav",
      { class: "pager" },
      turn("Higher", page - 1),
      `${page} of ${pages}`,
      turn("Lower", page + 1),
    );
    show(this.#id, rows.length > 0 && table(columns, rows), pages > 1 && pager, note(explanation));
  }
}

const leaders = new Leaderboard("leaderboard", { board: "ratings", period: "all", difficulty: "easy" });
const daily = new Leaderboard("daily", { board: "daily" });

function chooseBoard(board) {
  byId("difficulties").hidden = board !== "times";
  byId("periods").hidden = board === "ratings";
  leaders.choose({ board });
}

function entry(href, title, detail, aside) {
  const text = el("span", {}, el("strong", {}, title), el("small", {}, detail));
  return el("li", {}, el("a", { href }, text, aside));
}

function showEntries(id, entries, otherwise) {
  show(id, entries.length ? el("ul", { class: "entries" }, entries) : note(otherwise));
}

function roomEntry(room) {
  const title = room.host ? [name(room.host), "’s room"] : `Room ${room.code}`;
  const detail = listed(`${room.seated} seated`, termsOf(room));
  return entry(`/r/${room.code}`, title, detail, badge(PHASES[room.phase] ?? room.phase, room.phase));
}

function resultEntry(result) {
  const [first] = result.players;
  const detail = listed(
    `#${result.id}`,
    kindOf(result) ?? count(result.players.length, "racer"),
    when(result.ended_at),
  );
  const aside = result.void ? badge("void", "warning") : el("span", { class: "number" }, outcome(first));
  return entry(`/races/${result.id}`, name(first.name), detail, aside);
}

async function refresh() {
  try {
    const [results, { day }] = await Promise.all([read("results", { size: 6 }), daily.refresh(), leaders.refresh()]);
    showEntries("latest", results.map(resultEntry), "No race has ended here yet.");
    show("day", `${day} UTC`);
    notify(null);
  } catch (error) {
    notify(error.message);
  }
}

let racing = [];

const spectator = new Spectator({
  welcome({ public_url }) {
    showCommand(`lobby --server ${public_url ?? location.origin}`);
    spectator.send("follow_lobby", { on: true });
    refresh();
  },
  lobby({ rooms, online_count }) {
    show("online", `${online_count} online`);
    showEntries("rooms", rooms.map(roomEntry), "No public room is open. Join the lobby and open one.");
    const before = racing;
    racing = rooms.filter((room) => room.phase === "racing").map((room) => room.code);
    if (before.some((code) => !racing.includes(code))) refresh();
  },
});

const difficulties = { easy: "Easy", medium: "Medium", hard: "Hard", any: "Any" };
const periods = { all: "Ever", month: "This month", week: "This week" };
show("boards", choice({ ratings: "Ratings", wins: "Wins", times: "Best times" }, chooseBoard));
show(
  "difficulties",
  choice(difficulties, (difficulty) => leaders.choose({ difficulty })),
);
show(
  "periods",
  choice(periods, (period) => leaders.choose({ period })),
);
showCommand(`lobby --server ${location.origin}`);
chooseBoard("ratings");
setInterval(() => document.hidden || refresh(), REFRESH_MS);
