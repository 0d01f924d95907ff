// Who is in the room, and what can be done about them and about it.

import { account } from "../net/account.js";
import { leaveRoom, session } from "../net/player.js";
import { attempt, confirmed } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { navigate } from "../shell/router.js";
import { counted, handicapInWords } from "../shell/words.js";

/** @import { Member, RoomState } from "../protocol.js" */

/** @param {RoomState} room @param {() => void} onIgnore */
export function peopleList(room, onIgnore) {
  const racers = session.running?.terms.racers;
  /** @param {Member} member */
  const stateOf = ({ id, connected, ready }) => {
    if (!connected) return h("span", { class: "muted small" }, "offline");
    if (racers?.some((racer) => racer.id === id) && !(ready && id > 0))
      return h("span", { class: "muted small" }, "in the race");
    if (ready) return h("span", { class: "badge good" }, "ready");
    return h("span", { class: "muted small" }, racers ? "in the next race" : "not ready");
  };
  /** @param {Member} member @param {Element} state */
  const row = (member, state) => {
    const marks = [
      member.id === session.welcome?.id && "you",
      room.has_host && member.id === room.host && "host",
      member.muted && "muted",
    ];
    const onclick = () => attempt(async () => (await import("./choices.js")).showChoicesAbout(member, onIgnore));
    const hasChoices = member.kind === "person" || session.may("kick");
    return h(
      "li",
      {},
      h(
        "span",
        { class: "who" },
        h("bdi", {}, member.name),
        " ",
        h("small", { class: "muted" }, marks.filter(Boolean).join(", ")),
        handicapInWords(member) && [" ", h("span", { class: "badge handicap" }, handicapInWords(member))],
      ),
      state,
      h(
        "button",
        { class: "quiet", "aria-label": `About ${member.name}`, disabled: !hasChoices, onclick },
        icon("more"),
      ),
    );
  };
  const nameless = room.watching - room.spectators.length;
  return [
    h(
      "ul",
      { class: "people" },
      room.members.map((member) => row(member, stateOf(member))),
      room.spectators.map((member) => row(member, h("span", { class: "muted small" }, "watching"))),
    ),
    nameless > 0 && h("p", { class: "muted small" }, `${counted(nameless, "visitor")} looking on`),
  ];
}

/** @param {RoomState} room */
export function pointsTable({ points, races }) {
  const reset = async () => {
    if (await confirmed("Reset the points?", "Reset", "Everyone goes back to zero."))
      await session.ask({ type: "reset_points" });
  };
  const rows = points.map(({ name, points }) =>
    h(
      "tr",
      { class: name === account.name && "me" },
      h("td", {}, h("bdi", {}, name)),
      h("td", { class: "number" }, points),
    ),
  );
  return [
    h(
      "div",
      { class: "row apart" },
      h("h2", {}, `Points after ${counted(races, "race")}`),
      session.may("reset_points") && h("button", { class: "link small", onclick: () => attempt(reset) }, "Reset"),
    ),
    h("table", { class: "list" }, h("tbody", {}, rows)),
  ];
}

export const showHandicaps = async () => (await import("./handicaps.js")).showHandicaps();

export const addBot = async () => (await import("./choices.js")).showBots();

export async function endRace() {
  const consent = session.running?.terms.rated ? " It is rated, so it ends once all who are still racing agree." : "";
  if (await confirmed("End the race now?", "End the race", `Everyone is ranked as they stand.${consent}`)) {
    await session.ask({ type: "end_race" });
  }
}

export function leave() {
  leaveRoom();
  navigate("/");
}
