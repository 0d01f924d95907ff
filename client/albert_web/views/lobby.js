// Public rooms, and who is online.

import { blocksPanel, stylesLoaded as duelStyles, onlinePanel } from "../duels/online.js";
import { session } from "../net/player.js";
import { h } from "../shell/dom.js";
import { codeForm } from "./code-form.js";
import { openRooms } from "./rooms.js";
import { stylesLoaded } from "./styles.js";

/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("Lobby");
  await Promise.all([stylesLoaded(), duelStyles()]);
  const quick = h("a", { class: "button", href: "/play/quick" }, "Quick match");
  const sprint = h("a", { class: "button", href: "/play/quick?sprint=1" }, "Quick sprint");
  session.listen((news) => {
    if (news.type !== "lobby") return;
    quick.textContent = news.seeking ? `Quick match: ${news.seeking} waiting` : "Quick match";
    sprint.textContent = news.seeking_sprint ? `Quick sprint: ${news.seeking_sprint} waiting` : "Quick sprint";
  }, signal);
  return h(
    "div",
    { class: "page lobby" },
    h("h1", {}, "Lobby"),
    h(
      "p",
      { class: "row even" },
      h("a", { class: "button primary", href: "/host?public=1" }, "Host a room"),
      quick,
      sprint,
      h("a", { class: "button", href: "/tournaments" }, "Tournaments"),
    ),
    h("section", { class: "panel stack" }, h("h2", {}, "Open rooms"), openRooms(signal, { players: true }), codeForm()),
    onlinePanel(signal),
    blocksPanel(signal),
  );
}
