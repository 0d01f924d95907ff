// A club's members, and what its organisers can do about them.

import { challenge, stylesLoaded } from "../duels/online.js";
import { account } from "../net/account.js";
import { profilePath } from "../records/labels.js";
import { confirmed, showMenu } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { navigate, reopen } from "../shell/router.js";
import { steadyList } from "../shell/steady-list.js";

/** @import { ClubMember } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */
/** @import { ShownClub } from "./club.js" */

/** Those with a warning are asked about first. @type {Record<string, { label: string, note?: string, warning?: string }>} */
const ORDERS = {
  promote: { label: "Make organiser" },
  demote: { label: "Make plain member" },
  readmit: { label: "Readmit", note: "they may join again" },
  hand_over: { label: "Make owner", warning: "The club becomes theirs, and only they can give it back." },
  remove: { label: "Remove", warning: "They cannot come back until an organiser readmits them." },
};

/** @param {ShownClub} shown @param {Page} page */
export async function membersPart(shown, { signal }) {
  await stylesLoaded();
  const row = (/** @type {ClubMember} */ member) => {
    const { id, name, role } = member;
    // The club may have been read before this page had connected.
    const online = member.online || id === account.id;
    const facts = [id === account.id && "you", role, online && "online"].filter(Boolean).join(" · ");
    return [
      h("i", { class: online ? "light free" : "light" }),
      h("a", { href: profilePath(name) }, h("bdi", {}, name), h("small", { class: "muted" }, facts)),
      h(
        "button",
        { class: "quiet", "aria-label": `About ${name}`, onclick: () => showChoices(shown, member) },
        icon("more"),
      ),
    ];
  };
  const list = steadyList("online", row, signal);
  shown.show(() => list.show(shown.club.members));
  return h("section", { class: "panel stack slim" }, h("h2", {}, "Members"), list.element);
}

/** @param {ShownClub} shown @param {ClubMember} member */
function showChoices(shown, { id, name, may }) {
  const orders = Object.entries(ORDERS)
    .filter(([order]) => may.includes(order))
    .map(([order, { label, note, warning }]) => ({
      label,
      note,
      run: async () => {
        if (warning && !(await confirmed(`${label}: ${name}?`, label, warning))) return;
        await shown.change(`/members/${id}`, { do: order });
        if (id === account.id) reopen();
      },
    }));
  showMenu(name, [
    { label: "Profile", run: () => navigate(profilePath(name)) },
    id !== account.id && { label: "Challenge", note: "to a duel", run: () => challenge(name) },
    ...orders,
  ]);
}
