// What is offered after a game of one's own.

import { isGuest, loadSuggestion } from "../net/account.js";
import { fill, h } from "../shell/dom.js";
import { dealName } from "../shell/words.js";

/** @import { RaceResult } from "../protocol.js" */

/** The bot and the deal that the player's last races suggest. @param {RaceResult} last @param {AbortSignal} signal */
export function nextBot({ sprint }, signal) {
  const link = h("a", { class: "button large next-bot", href: `/play/bot${sprint ? "?sprint=1" : ""}` }, "Next bot");
  loadSuggestion(signal).then(({ bot, difficulty }) =>
    fill(link, `Next: ${bot} `, h("small", {}, dealName(sprint ? "sprint" : difficulty))),
  );
  return link;
}

/** After a game of one's own. */
export function otherGames() {
  return h(
    "div",
    { class: "row even" },
    h("a", { class: "button", href: "/custom" }, "Another opponent"),
    h("a", { class: "button", href: "/host" }, "Invite friends"),
    isGuest() && h("a", { class: "button", href: "/account" }, "Choose a name"),
  );
}
