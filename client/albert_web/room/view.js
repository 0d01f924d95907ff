// A room's address: the invite for those outside it, and the room for those inside.

import { account } from "../net/account.js";
import { arrive, enter, player, session } from "../net/player.js";
import { attempt } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { messagePage } from "../shell/failure.js";
import { reopen } from "../shell/router.js";
import { recall } from "../shell/settings.js";
import { invitePage } from "./invite.js";

/** @import { Page } from "../shell/router.js" */

/** All that a room and a race need. It is fetched while a newcomer reads the invite. */
export const loadInside = () => import("./inside.js").then((inside) => inside.stylesLoaded().then(() => inside));

/** @param {Page} page */
export async function open(page) {
  const code = page.params[0].toUpperCase();
  const join = () => enter({ type: "join", code }, page.signal);
  const isInside = () => [session.room?.code, session.room?.invite].includes(code) && !player.isLeaving;
  if (account.name) loadInside().catch(() => {});
  if (account.name || recall("place", "sessionStorage")) await arrive();
  if (!isInside() && player.exit?.room === code) {
    const { code: why, message } = player.exit;
    player.exit = null;
    if (why === "superseded") {
      const playHere = h(
        "button",
        { class: "primary", onclick: () => attempt(() => join().then(reopen)) },
        "Play here",
      );
      page.setTitle("Open elsewhere");
      return messagePage("Open elsewhere", "You are in this room in another tab, or on another device.", playHere);
    }
    if (why !== "room_closed" && why !== "unknown_room") {
      const retry = h("button", { class: "primary", onclick: () => location.reload() }, "Try again");
      return messagePage("You are out of the room", message, why !== "kicked" && retry);
    }
  }
  const isHeld = player.heldSeats.some((seat) => seat.code === code) || session.room?.code === code;
  if (!isInside() && isHeld) {
    await join().catch(() => {
      player.heldSeats = player.heldSeats.filter((seat) => seat.code !== code);
    });
  }
  const invite = isInside() ? null : await invitePage(code, page);
  if (!invite) return (await loadInside()).insideRoom(page);
  setTimeout(() => loadInside().catch(() => {}));
  return invite;
}
