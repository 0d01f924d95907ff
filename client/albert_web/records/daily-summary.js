// How the player did on today's deal: their rank, their streak, and a line to share.

import { publicAddress } from "../net/account.js";
import { api } from "../net/api.js";
import { copyBox } from "../room/share.js";
import { h } from "../shell/dom.js";
import { ordinal } from "../shell/words.js";

/** @import { DailyStatus } from "../protocol.js" */

/** @param {DailyStatus} status */
export function dailySummary({ me, players, streak, share }) {
  const line = share && `${share} ${publicAddress("/daily")}`;
  const figure = (/** @type {string | number} */ value, /** @type {string} */ words) =>
    h("p", {}, h("b", {}, value), " ", words);
  return h(
    "div",
    { class: "stack daily-summary" },
    h(
      "div",
      { class: "figures" },
      me && figure(ordinal(me.rank), `of ${players} today`),
      figure(streak, streak === 1 ? "day in a row" : "days in a row"),
    ),
    line && copyBox("A line to share", line),
    line &&
      "share" in navigator &&
      h("button", { onclick: () => navigator.share({ text: line }).catch(() => {}) }, "Share…"),
  );
}

/** For the results of the attempt itself, which may be of an earlier day. @param {number} race @param {AbortSignal} signal */
export function dailyOutcome(race, signal) {
  const element = h("div", { class: "stack" }, h("a", { class: "button", href: "/daily" }, "Today's standings"));
  api("/api/daily", { signal }).then(
    (/** @type {DailyStatus} */ status) => status.me?.race === race && element.prepend(dailySummary(status)),
    () => {}, // the link leads to the same
  );
  return element;
}
