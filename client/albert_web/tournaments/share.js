// Passing a tournament on: its invite while it lasts, its summary afterwards, and its table as a file.

import { publicAddress } from "../net/account.js";
import { saveFromServer } from "../records/downloads.js";
import { copyBox, localWarning, qrCode } from "../room/share.js";
import { attempt } from "../shell/dialog.js";
import { h, refill } from "../shell/dom.js";

/** @import { Following } from "./following.js" */

/** @param {Following} following */
export function sharePanel(following) {
  const { code } = following;
  const url = publicAddress(`/t/${code}`);
  const element = h("section", { class: "panel stack share" });
  const showCommand = async () => (await import("../room/terminal.js")).showTerminalCommand(code, "t");
  const share = () => navigator.share({ title: following.tournament.name, url }).catch(() => {});
  const exportButton = (/** @type {string} */ kind) => {
    const save = () => saveFromServer(`/api/tournaments/${code}/standings.${kind}`, `tournament-${code}.${kind}`);
    return h("button", { onclick: () => attempt(save) }, `Export ${kind.toUpperCase()}`);
  };
  following.show(() => {
    const { summary, state } = following.tournament;
    refill(element, [summary, state], () => [
      summary
        ? [
            h("h2", {}, "Summary"),
            h("div", { class: "summary" }, copyBox("Summary", [...summary.split(" · "), url].join("\n"))),
          ]
        : [h("h2", {}, "Invite players"), qrCode(url, "the invite"), localWarning(url), copyBox("Invite", url)],
      "share" in navigator && h("button", { onclick: share }, "Share…"),
      state !== "open" && h("div", { class: "row even" }, exportButton("csv"), exportButton("json")),
      h(
        "p",
        { class: "row apart small" },
        h("a", { href: `/t/${code}/projector`, target: "_blank" }, "Projector view"),
        !summary && h("button", { class: "link", onclick: () => attempt(showCommand) }, "Play in a terminal"),
      ),
    ]);
  });
  return element;
}
