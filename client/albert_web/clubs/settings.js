// Changing a club, leaving it, and closing it.

import { api } from "../net/api.js";
import { attempt, confirmed, toast } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { navigate } from "../shell/router.js";
import { clubFields } from "./fields.js";

/** @import { ShownClub } from "./club.js" */

/** @param {ShownClub} shown */
export function settingsPart(shown) {
  const { name, open, season } = shown.club;
  const fields = season && shown.may("change") && clubFields({ ...season, name, open });
  const save = async () => {
    if (fields) await shown.change("", fields.read());
    toast("Saved.", "good");
  };
  const leave = async () => {
    const detail = shown.club.open ? "You can join again at any time." : "You need an invite to come back.";
    if (!(await confirmed("Leave the club?", "Leave", detail))) return;
    await api(`${shown.route}/leave`, { method: "POST" });
    navigate("/clubs", { replace: true });
  };
  const close = async () => {
    const detail = "Its room, schedule and seasons go, for everybody. This cannot be undone.";
    if (!(await confirmed(`Close ${shown.club.name} for good?`, "Close it for good", detail))) return;
    await api(shown.route, { method: "DELETE" });
    navigate("/clubs", { replace: true });
  };
  const membership = shown.panel(
    ({ may, role }) => [may, role],
    ({ role }) => [
      h("h2", {}, "Membership"),
      shown.may("leave")
        ? h("button", { onclick: () => attempt(leave) }, "Leave the club")
        : h(
            "p",
            { class: "muted" },
            role ? "To leave, first make somebody else the owner, under Members." : "You are not a member.",
          ),
      shown.may("close") && h("button", { class: "danger", onclick: () => attempt(close) }, "Close the club"),
    ],
  );
  return h(
    "div",
    { class: "stack slim" },
    fields &&
      h(
        "section",
        { class: "panel stack" },
        h("h2", {}, "Settings"),
        form(save, fields.rows, h("button", { class: "primary" }, "Save")),
      ),
    membership,
  );
}
