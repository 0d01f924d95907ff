// What a player sees who is out of a room without having chosen to go.

import { attempt } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { messagePage } from "../shell/failure.js";
import { reopen } from "../shell/router.js";

/** @import { Page } from "../shell/router.js" */

/** @param {{ code: string, message: string }} why @param {Page} page @param {() => Promise<void>} join */
export function putOutPage({ code, message }, page, join) {
  if (code === "superseded") {
    const playHere = h("button", { class: "primary", onclick: () => attempt(() => join().then(reopen)) }, "Play here");
    page.setTitle("Open elsewhere");
    return messagePage("Open elsewhere", "You are in this room in another tab, or on another device.", playHere);
  }
  const retry = h("button", { class: "primary", onclick: () => location.reload() }, "Try again");
  return messagePage("You are out of the room", message, code !== "kicked" && retry);
}
