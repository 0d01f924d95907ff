// The lobby's public rooms, kept up to date.

import { session } from "../net/player.js";
import { h, refill } from "../shell/dom.js";
import { counted, nextRaceInWords } from "../shell/words.js";

/** @import { ListedRoom } from "../protocol.js" */

/** @param {AbortSignal} signal @param {number} most */
export function openRooms(signal, most = Number.POSITIVE_INFINITY) {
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
  session.ask({ type: "follow_lobby" }, signal).catch(() => {});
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
        [
          ...nextRaceInWords(room, false),
          ...(free < 10 ? [free > 0 ? `${counted(free, "seat")} free` : "Full"] : []),
        ].join(" · "),
      ),
    ),
  );
}
