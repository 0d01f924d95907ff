// Who is in the room, and what can be done about them and about it.

import { account } from "../net/account.js";
import { leaveRoom, session } from "../net/player.js";
import { attempt, confirmed, showMenu } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { navigate } from "../shell/router.js";
import { BOTS, capital, counted, handicapInWords } from "../shell/words.js";
import { ignored } from "./chat.js";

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
    const onclick = () => showMenu(member.name, choicesAbout(member, onIgnore));
    const hasChoices = choicesAbout(member, onIgnore).some(Boolean);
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

/** @param {Member} member @param {() => void} onIgnore */
function choicesAbout({ id, name, kind, muted }, onIgnore) {
  const isPerson = kind === "person";
  const isOther = id !== session.welcome?.id;
  const isSeated = session.room?.members.some((member) => member.id === id);
  const ignore = () => {
    if (!ignored.delete(id)) ignored.add(id);
    onIgnore();
  };
  const kick = async () => {
    if (isPerson && !(await confirmed(`Kick ${name}?`, "Kick", "They cannot come back to this room."))) return;
    await session.ask({ type: "kick", member: id });
  };
  /** @param {string} power */
  const may = (power) => isPerson && isOther && session.may(power);
  return [
    isPerson && { label: "Profile", run: () => navigate(`/players/${encodeURIComponent(name)}`) },
    isPerson &&
      isOther && { label: ignored.has(id) ? "Show their chat" : "Hide their chat", note: "for you only", run: ignore },
    may("mute") && {
      label: muted ? "Unmute" : "Mute",
      note: "for everyone",
      run: () => session.ask({ type: "mute", member: id, muted: !muted }),
    },
    may("hand_over") && isSeated && { label: "Make host", run: () => session.ask({ type: "hand_over", member: id }) },
    isOther && session.may("kick") && { label: isPerson ? "Kick" : "Remove", run: kick },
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

export function addBot() {
  const choices = BOTS.map(({ level, note }) => ({
    label: capital(level),
    note,
    run: () => session.ask({ type: "add_bot", level }),
  }));
  showMenu("Which bot?", choices);
}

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
