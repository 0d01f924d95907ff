// Past races, newest first: all, a player's, or a room's.

import { account } from "../net/account.js";
import { h } from "../shell/dom.js";
import { address, fetched, pageNumber, pager, recordStyles, recordsPage, searchForm, tabs } from "./page.js";
import { raceList } from "./race-list.js";

/** @import { RaceResult } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

const PAGE_SIZE = 25;
const ROOM_CODE = /^[A-Za-z0-9]{1,16}$/;

/** @param {Page} page */
export async function open({ query, signal, setTitle }) {
  setTitle("Past races");
  const [player, room, page] = [query.get("player"), query.get("room"), pageNumber(query)];

  /** @param {RaceResult[]} results */
  function list(results) {
    const none =
      page > 1 ? "There are no more races." : `No race ${player || room ? "of theirs " : ""}has ended here yet.`;
    const rows = results.length
      ? raceList(results, player)
      : h("p", { class: "muted" }, room && page === 1 ? `No race has ended in room ${room}.` : none);
    return [rows, pager(page, results.length === PAGE_SIZE, `Page ${page}`)];
  }

  const [content] = await Promise.all([
    room && !ROOM_CODE.test(room)
      ? h("p", { class: "error", role: "alert" }, "A room's code is letters and digits: the end of its invite.")
      : fetched(address("/api/results", { player, room, page, size: PAGE_SIZE }), signal, list),
    recordStyles(),
  ]);
  const whose = [
    ["Everyone's", "/races"],
    ["Mine", address("/races", { player: account.name })],
  ];
  return recordsPage(
    "Past races",
    account.name && tabs("Whose races", whose, room ? -1 : [null, account.name].indexOf(player)),
    searchForm("Show", [
      ["player", "Player", { value: player, maxlength: 100 }],
      ["room", "Room code", { value: room, maxlength: 16 }],
    ]),
    h("section", { class: "panel stack" }, content),
    h("a", { class: "button", href: "/game" }, "Open a game file"),
  );
}
