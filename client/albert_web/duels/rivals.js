// On a profile: challenging or blocking its player, and their records against those whom they meet most.

import { account } from "../net/account.js";
import { session } from "../net/player.js";
import { nameLink } from "../records/labels.js";
import { attempt } from "../shell/dialog.js";
import { h, refill } from "../shell/dom.js";
import { challenge, followBlocks } from "./online.js";

/** @import { HeadToHead } from "../protocol.js" */

/** Nothing on one's own profile. @param {string} name @param {AbortSignal} signal */
export function duelButtons(name, signal) {
  if (name === account.name) return null;
  const blocking = h("span");
  const block = async () => (await import("../calls/offers.js")).block(name);
  const unblock = () => session.ask({ type: "block", name, blocked: false });
  followBlocks(signal, ({ names }) => {
    const isBlocked = names.includes(name);
    refill(blocking, isBlocked, () =>
      h("button", { onclick: () => attempt(isBlocked ? unblock : block) }, isBlocked ? "Unblock" : "Block"),
    );
  });
  return h(
    "p",
    { class: "row" },
    h("button", { class: "primary", onclick: () => challenge(name) }, "Challenge to a duel"),
    blocking,
  );
}

/** @param {HeadToHead[]} rivals */
export function rivalsTable(rivals) {
  const row = (/** @type {HeadToHead} */ { opponent, ahead, behind, level }) =>
    h(
      "tr",
      { class: opponent === account.name && "me" },
      h(
        "th",
        { scope: "row" },
        nameLink({ name: opponent }),
        opponent !== account.name &&
          h(
            "button",
            { class: "link small", "aria-label": `Challenge ${opponent}`, onclick: () => challenge(opponent) },
            "Challenge",
          ),
      ),
      [ahead, behind, level].map((count) => h("td", { class: "number" }, count)),
    );
  const headings = ["Rival", "Ahead", "Behind", "Level"].map((text, at) =>
    h("th", { scope: "col", class: at > 0 && "number" }, text),
  );
  return h("table", { class: "list rivals" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rivals.map(row)));
}
