// A club's first page: what is next, its room, the top of the season, and its invite.

import { publicAddress } from "../net/account.js";
import { moveTo } from "../net/player.js";
import { copyBox, localWarning, qrCode } from "../room/share.js";
import { attempt, confirmed } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { mayLeave } from "../shell/notices.js";
import { counted } from "../shell/words.js";
import { tournamentList } from "../tournaments/list.js";
import { momentText } from "../tournaments/words.js";
import { championsPanel, seasonTable } from "./season.js";

/** @import { ShownClub } from "./club.js" */

const LEADERS_SHOWN = 5;

/** @param {ShownClub} shown */
export function overviewPart(shown) {
  const leaders = shown.panel(
    ({ season }) => season,
    ({ season }) =>
      season?.rows.length
        ? [
            h("h2", {}, `Season ${season.number}`),
            seasonTable(season.rows.slice(0, LEADERS_SHOWN)),
            h("a", { href: `${shown.path}/seasons` }, "The whole table"),
          ]
        : null,
  );
  const recent = shown.panel(
    (club) => club.recent,
    (club) => club.recent.length > 0 && [h("h2", {}, "Latest nights"), tournamentList(club.recent)],
  );
  return h(
    "div",
    { class: "columns" },
    h("div", { class: "stack" }, nextPanel(shown), roomPanel(shown), leaders, recent),
    h("div", { class: "stack" }, invitePanel(shown), championsPanel(shown)),
  );
}

/** @param {ShownClub} shown */
function nextPanel(shown) {
  return shown.panel(
    ({ tournaments, next_at, may }) => [tournaments, next_at, may],
    ({ tournaments, next_at }) => [
      h("h2", {}, "Next"),
      tournaments.length
        ? tournamentList(tournaments)
        : h(
            "p",
            { class: "muted" },
            next_at ? `${momentText(next_at)}. Entries open two weeks before.` : "Nothing is scheduled.",
          ),
      !next_at &&
        !tournaments.length &&
        shown.may("schedule") &&
        h("a", { class: "button primary", href: `${shown.path}/plan` }, "Schedule a tournament"),
    ],
  );
}

/** @param {ShownClub} shown */
function roomPanel(shown) {
  const enter = async (/** @type {string} */ code) => (await mayLeave()) && moveTo({ type: "join", code });
  return shown.panel(
    ({ room, in_room, may }) => [room, in_room, may],
    ({ room, in_room }) =>
      room &&
      shown.may("enter_room") && [
        h("h2", {}, "The club's room"),
        h(
          "div",
          { class: "row apart" },
          h("p", { class: "muted" }, in_room ? `${counted(in_room, "player")} there now` : "Nobody is there now"),
          h("button", { class: in_room > 0 && "primary", onclick: () => attempt(() => enter(room)) }, "Go in"),
        ),
      ],
  );
}

/** @param {ShownClub} shown */
function invitePanel(shown) {
  const replace = async () => {
    if (await confirmed("Replace the invite?", "Replace", "The old link and QR code stop working. Members stay."))
      await shown.change("/invite");
  };
  return shown.panel(
    ({ invite, may }) => [invite, may],
    ({ invite, name }) => {
      if (!invite) return null;
      const url = publicAddress(invite);
      return [
        h("h2", {}, "Invite members"),
        qrCode(url, "the invite"),
        localWarning(url),
        copyBox("Invite", url),
        "share" in navigator &&
          h("button", { onclick: () => navigator.share({ title: name, url }).catch(() => {}) }, "Share…"),
        shown.may("replace_invite") &&
          h("button", { class: "link small", onclick: () => attempt(replace) }, "Replace the invite"),
      ];
    },
  );
}
