// What the room is waiting for, and the button that says that we are ready.

import { session } from "../net/player.js";
import { attempt } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { countdownText } from "../shell/words.js";

/** @import { Session } from "../net/session.js" */

/** The members who are neither bots nor ghosts. @param {import("../protocol.js").RoomState} room */
export const peopleIn = (room) => room.members.filter((member) => member.kind === "person");

/** Milliseconds until the start, if it has a time. @param {Session} of */
export function untilStart({ room, roomAt }) {
  const ms = room?.countdown_ms ?? room?.starts_in_ms ?? null;
  return ms === null ? null : Math.max(0, ms - (performance.now() - roomAt));
}

/** @param {Session} of */
export function waitingFor(of) {
  const { room } = of;
  if (!room) return "";
  const until = untilStart(of);
  if (room.opponent_left && !room.seeking) return `${room.opponent_left} has left.`;
  if (until !== null) return `Starting in ${until < 60_000 ? Math.ceil(until / 1000) : countdownText(until)}`;
  const absent = room.duel && room.members.find((member) => !member.connected);
  if (absent) return `Waiting for ${absent.name} to come`;
  if (room.phase === "dealing") return "Finding a deal…";
  if (room.seeking) return "Looking for an opponent…";
  if (!room.has_company || room.tournament) return "";
  const people = peopleIn(room);
  const { players } = room.settings;
  const ready = `${people.filter((member) => member.ready).length} of ${Math.max(players ?? people.length, 1)} ready`;
  if (room.phase === "racing") return `${ready} for the next race`;
  return room.members.length < 2 && !players ? "Waiting for someone to race" : ready;
}

/** Null for someone who cannot get ready now. */
export function readyLabel() {
  const { room, member, result } = session;
  if (!room || !member || !session.may("ready")) return null;
  if (session.may("next_opponent")) return "Next opponent";
  if (member.ready) return "Not ready";
  if (room.duel?.state === "playing") return "Ready";
  const hasRaced = !session.running && result?.players.some((each) => each.name === member.name);
  return hasRaced ? (result?.players.length === 1 ? "Play again" : "Rematch") : "Ready";
}

export function readyButton() {
  const label = readyLabel();
  const ready = label !== "Not ready";
  const onclick = () => attempt(() => session.ask({ type: "ready", ready }));
  return label && h("button", { class: ready ? "primary large" : "large", onclick }, label);
}
