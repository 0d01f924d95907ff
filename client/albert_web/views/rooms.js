// The lobby's public rooms, kept up to date.

import { session } from "../net/player.js";
import { h, refill } from "../shell/dom.js";
import { counted, nextRaceInWords, SHUT_DOORS } from "../shell/words.js";

/** @import { ListedRoom } from "../protocol.js" */

const FEW_SEATS = 10;

/** @param {AbortSignal} signal @param {{ most?: number, players?: boolean }} wanted With `players`, the lobby also says who is online. */
export function openRooms(signal, { most = Number.POSITIVE_INFINITY, players = false } = {}) {
  const element = h("div", { class: "stack" });
  const draw = () => {
    const { lobby } = session;
    refill(element, lobby && [lobby.rooms, lobby.online_count], () => {
      if (!lobby) return h("p", { class: "muted" }, "Looking for open rooms…");
      const summary = `${lobby.rooms.length ? counted(lobby.rooms.length, "open room") : "No open rooms just now"} · ${lobby.online_count} online`;
      return [
        lobby.rooms.length > 0 && h("ul", { class: "rooms" }, lobby.rooms.slice(0, most).map(roomRow)),
        h("p", { class: "muted small" }, summary),
        lobby.rooms.length > most && h("a", { href: "/lobby" }, "See them all in the lobby"),
      ];
    });
  };
  session.listen((news) => news.type === "lobby" && draw(), signal);
  const follow = () => session.ask({ type: "follow_lobby", players }, signal).catch(() => {});
  // After a drop, the session itself asks for the rooms alone.
  session.listen((news) => news.type === "welcome" && players && queueMicrotask(follow), signal);
  follow();
  signal.addEventListener("abort", () => {
    session.lobby = null;
    session.connection.send({ type: "follow_lobby", on: false });
  });
  draw();
  return element;
}

/** @param {ListedRoom} room */
function roomRow(room) {
  const { code, host, phase, seated, settings } = room;
  const free = settings.seats - seated;
  const seatsLeft = free > 0 ? `${counted(free, "seat")} free` : "Full";
  const isRacing = phase === "racing";
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/r/${code}` },
      h("b", {}, host ? [h("bdi", {}, host), "'s room"] : `Room ${code}`),
      h(
        "span",
        { class: isRacing ? "badge" : "badge good" },
        `${counted(seated, "player")} ${isRacing ? "racing" : "waiting"}`,
      ),
      h(
        "small",
        { class: "muted" },
        nextRaceInWords(room, false)
          .concat(SHUT_DOORS[room.door] ?? [], free < FEW_SEATS ? seatsLeft : [])
          .join(" · "),
      ),
    ),
  );
}
