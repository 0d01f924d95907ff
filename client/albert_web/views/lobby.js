// Public rooms, and who is online.

import { session } from "../net/player.js";
import { h, refill } from "../shell/dom.js";
import { codeForm, stylesLoaded } from "./page.js";
import { openRooms } from "./rooms.js";

/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("Lobby");
  await stylesLoaded();
  const online = h("p", { class: "row" });
  const quick = h("a", { class: "button", href: "/play/quick" }, "Quick match");
  const sprint = h("a", { class: "button", href: "/play/quick?sprint=1" }, "Quick sprint");
  session.listen((news) => {
    if (news.type !== "lobby") return;
    const more = news.online_count - news.online.length;
    quick.textContent = news.seeking ? `Quick match: ${news.seeking} waiting` : "Quick match";
    sprint.textContent = news.seeking_sprint ? `Quick sprint: ${news.seeking_sprint} waiting` : "Quick sprint";
    refill(online, [news.online, more], () => [
      news.online.map((name) =>
        h("a", { class: "badge name", href: `/players/${encodeURIComponent(name)}` }, h("bdi", {}, name)),
      ),
      more > 0 && `and ${more} more`,
      !news.online_count && "Nobody with a name.",
    ]);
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
    ),
    h("section", { class: "panel stack" }, h("h2", {}, "Open rooms"), openRooms(signal), codeForm()),
    h("section", { class: "panel stack" }, h("h2", {}, "Online"), online),
  );
}
