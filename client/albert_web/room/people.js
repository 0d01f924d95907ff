// Who is in the room, and what can be done about them and about it.

import { account } from "../net/account.js";
import { leaveRoom, session } from "../net/player.js";
import { attempt, confirmed } from "../shell/dialog.js";
import { h, setText } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { mayLeave } from "../shell/notices.js";
import { navigate } from "../shell/router.js";
import { steadyList } from "../shell/steady-list.js";
import { counted, handicapInWords } from "../shell/words.js";

/** @import { Member, RoomState } from "../protocol.js" */
/** @typedef {Member & { isWatching?: boolean }} Person */

/** @param {() => void} onIgnore @param {AbortSignal} signal */
export function peopleList(onIgnore, signal) {
  const list = steadyList("people", (/** @type {Person} */ person) => personRow(person, onIgnore), signal);
  const visitors = h("p", { class: "muted small" });
  /** @param {RoomState} room */
  const show = ({ members, spectators, watching, host, may }) => {
    list.show([...members, ...spectators.map((each) => ({ ...each, isWatching: true }))], [host, may]);
    const nameless = watching - spectators.length;
    setText(visitors, nameless > 0 ? `${counted(nameless, "visitor")} looking on` : "");
  };
  return { element: h("div", {}, list.element, visitors), show };
}

/** @param {Person} member @param {() => void} onIgnore */
function personRow(member, onIgnore) {
  const { room, running } = session;
  const racers = running?.terms.racers;
  /** @param {Person} person */
  const stateOf = ({ id, connected, ready, isWatching }) => {
    if (isWatching) return h("span", { class: "muted small" }, "watching");
    if (!connected) return h("span", { class: "muted small" }, "offline");
    if (racers?.some((racer) => racer.id === id) && !(ready && id > 0))
      return h("span", { class: "muted small" }, "in the race");
    if (ready) return h("span", { class: "badge good" }, "ready");
    return h("span", { class: "muted small" }, racers ? "in the next race" : "not ready");
  };
  const marks = [
    member.id === session.welcome?.id && "you",
    room?.has_host && member.id === room.host && "host",
    member.muted && "muted",
  ];
  const onclick = () => attempt(async () => (await import("./choices.js")).showChoicesAbout(member, onIgnore));
  const hasChoices = member.kind === "person" || session.may("kick");
  return [
    h(
      "span",
      { class: "who" },
      h("bdi", {}, member.name),
      " ",
      h("small", { class: "muted" }, marks.filter(Boolean).join(", ")),
      handicapInWords(member) && [" ", h("span", { class: "badge handicap" }, handicapInWords(member))],
    ),
    stateOf(member),
    h("button", { class: "quiet", "aria-label": `About ${member.name}`, disabled: !hasChoices, onclick }, icon("more")),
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

export async function leave() {
  const { tournament, club } = session.room ?? {};
  if (!(await mayLeave())) return;
  leaveRoom();
  navigate(tournament ? `/t/${tournament}` : club ? `/c/${club}` : "/");
}
