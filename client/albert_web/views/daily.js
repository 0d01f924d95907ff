// The daily deal: the question before the one attempt, and the standings after it.

import { account, isGuest } from "../net/account.js";
import { api, codeOf } from "../net/api.js";
import { useName } from "../net/player.js";
import { dailySummary } from "../records/daily-summary.js";
import { leaderboard, PAGE_SIZE } from "../records/leaderboard-table.js";
import { address, fetched, pageNumber, recordStyles } from "../records/page.js";
import { loadInside } from "../room/view.js";
import { h } from "../shell/dom.js";
import { fan } from "../shell/fan.js";
import { form, nameField } from "../shell/forms.js";
import { reopen } from "../shell/router.js";
import { counted } from "../shell/words.js";
import { leavingNote, openRoom } from "./play.js";

/** @import { DailyStatus, Leaderboard } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ query, signal, setTitle }) {
  setTitle("Daily deal");
  const path = address("/api/leaderboards/daily", { me: account.name, page: pageNumber(query), size: PAGE_SIZE });
  /** @type {[DailyStatus, import("../shell/dom.js").Child, unknown]} */
  const [status, standings] = await Promise.all([
    api("/api/daily", { signal }),
    fetched(path, signal, (/** @type {Leaderboard} */ board) => leaderboard(board, account.name)),
    recordStyles(),
  ]);
  const isUsed = status.attempt === "used";
  const day = new Date(`${status.day}T12:00`).toLocaleDateString(undefined, { dateStyle: "full" });
  const used = [
    dailySummary(status),
    h("p", { class: "muted small" }, "You have had your attempt. A new deal comes at midnight UTC."),
  ];
  return h(
    "div",
    { class: "page narrow records daily" },
    h("header", { class: "panel felt hero" }, fan(), h("h1", {}, "Daily deal"), h("p", {}, day)),
    h("section", { class: "panel stack" }, isUsed ? used : question(status, signal)),
    (isUsed || status.players > 0) && h("section", { class: "panel stack" }, standings),
  );
}

/** @param {DailyStatus} status @param {AbortSignal} signal */
function question({ attempt, streak }, signal) {
  const isUnderWay = attempt === "under_way";
  const name = isGuest() && !isUnderWay ? nameField(account.name) : null;
  loadInside().catch(() => {});
  const start = async () => {
    if (name) await useName(name.input.value);
    // Another device may have spent the attempt since this page asked.
    await openRoom({ type: "daily" }, signal).catch((why) =>
      codeOf(why) === "daily_played" ? reopen() : Promise.reject(why),
    );
  };
  const terms = "Everyone gets the same deal today, and one attempt. The clock starts at once and cannot be paused.";
  return [
    h("h2", {}, isUnderWay ? "Your attempt is under way" : "Use today's attempt?"),
    h("p", {}, isUnderWay ? "Its clock is running." : terms),
    streak > 0 && !isUnderWay && h("p", {}, `Your streak is ${counted(streak, "day")}: play to keep it.`),
    leavingNote(),
    form(
      start,
      name?.row,
      h(
        "div",
        { class: "row even" },
        h("button", { class: "primary large" }, isUnderWay ? "Carry on" : "Start"),
        !isUnderWay && h("a", { class: "button large", href: "/" }, "Not now"),
      ),
    ),
  ];
}
