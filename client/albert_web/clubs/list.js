// The reader's clubs, and the open ones.

import { account } from "../net/account.js";
import { api } from "../net/api.js";
import { h } from "../shell/dom.js";
import { capital, counted } from "../shell/words.js";
import { momentText } from "../tournaments/words.js";
import { stylesLoaded } from "./club.js";

/** @import { ClubList, ListedClub } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("Clubs");
  /** @type {[ClubList, unknown]} */
  const [clubs] = await Promise.all([api("/api/clubs", { signal }), stylesLoaded()]);
  /** @type {(title: string, some: ListedClub[]) => Element | false} */
  const group = (title, some) =>
    some.length > 0 &&
    h("section", { class: "panel stack" }, h("h2", {}, title), h("ul", { class: "rooms" }, some.map(clubRow)));
  const mayMake = clubs.may.includes("create") || !account.name;
  return h(
    "div",
    { class: "page lobby" },
    h(
      "header",
      { class: "row apart" },
      h("h1", {}, "Clubs"),
      mayMake && h("a", { class: "button primary", href: "/clubs/new" }, "New club"),
    ),
    h(
      "p",
      { class: "muted" },
      "A club has a room that is always there, tournaments that repeat by themselves, and a table for the season.",
    ),
    group("My clubs", clubs.mine),
    group("Open to all", clubs.open),
    !clubs.mine.length &&
      !clubs.open.length &&
      h("p", { class: "panel" }, "There is no open club here yet. A private one is joined by its invite."),
  );
}

/** @param {ListedClub} club */
function clubRow({ slug, name, open, member_count, role, next_at }) {
  const facts = [open ? "Open" : "Private", counted(member_count, "member"), next_at && `next: ${momentText(next_at)}`];
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/c/${slug}` },
      h("b", {}, h("bdi", {}, name)),
      role && h("span", { class: "badge" }, capital(role)),
      h("small", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    ),
  );
}
