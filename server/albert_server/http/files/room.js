// The invite: how to join, and the room live.

import { CardTable } from "./cards.js";
import { byId, el, name, note, notify, show, showCommand, table } from "./dom.js";
import { Lanes, showSeats } from "./lanes.js";
import { Spectator } from "./server.js";
import { place, standings } from "./standings.js";
import { clock, count, termsOf } from "./words.js";

const CHAT_LINES = 8;
const JOINING = 1;
const PASSING = ["room_full", "too_many_failures", "storage_failing"];
const PHASES = { waiting: "Waiting for the next race", dealing: "Dealing", countdown: "Get ready", racing: "Racing" };

const code = location.pathname.split("/")[2].toUpperCase();
const cardTable = new CardTable(byId("table"));
let racing = false;
let race = null;
let lanes = null;
let watched = null;
/** What the clock shows, given the time on this page. The server sends durations, so no two clocks are compared. */
let reading = () => "";

const spectator = new Spectator({
  welcome({ public_url }) {
    showCommand(`join ${public_url ?? location.origin}/r/${code}`);
    show("chat"); // joining repeats the latest lines
    spectator.send("join", { ref: JOINING, code, watch: true });
  },

  room(room) {
    notify(null);
    show("terms", termsOf(room));
    show("phase", PHASES[room.phase] ?? room.phase);
    show("watching", `${room.watching} watching`);
    showPoints(room);
    racing = room.phase === "racing";
    byId("last").hidden = racing || !byId("replay").href;
    if (racing) return;
    race = null;
    watch(null);
    showSeats(byId("lanes"), room);
    const start = performance.now() + room.countdown_ms;
    setClock((now) => (room.phase === "countdown" ? Math.max(1, Math.ceil((start - now) / 1000)) : ""));
  },

  race(state) {
    const resumed = state.race === race?.race;
    race = state;
    lanes = new Lanes(byId("lanes"), race.racers, race.open_boards ? watch : null);
    lanes.update(race.progress);
    runClock(race.clock);
    watch(!race.open_boards ? null : resumed ? watched : 0);
  },

  progress(event) {
    if (event.race !== race?.race) return;
    lanes.update(event.racers);
    runClock(event.clock);
  },

  board({ seat, board }) {
    if (seat !== watched) return;
    show("watched-name", name(race.racers[seat].name), "’s board");
    byId("watched").hidden = false;
    cardTable.show(board);
  },

  result({ result }) {
    byId("replay").href = `/races/${result.id}`;
    byId("last").hidden = racing;
    show("standings", standings(result));
  },

  chat(line) {
    const chat = byId("chat");
    chat.append(el("li", {}, name(line.name), " ", el("bdi", {}, line.text)));
    if (chat.children.length > CHAT_LINES) chat.firstElementChild.remove();
  },

  error({ ref, code: reason, message }) {
    if (ref !== JOINING) return;
    if (!PASSING.includes(reason)) return end(message);
    notify(message);
    spectator.reconnect();
  },

  left: ({ message }) => end(message),
});

function watch(seat) {
  watched = seat;
  if (seat === null) byId("watched").hidden = true;
  else spectator.send("watch", { seat });
}

function showPoints({ points, races }) {
  const columns = [
    ["#", "rank", (row) => place(points.findIndex((other) => other.points === row.points) + 1)],
    ["Player", "who", (row) => name(row.name)],
    ["Points", "number", (row) => row.points],
  ];
  show("races", races > 0 && `after ${count(races, "race")}`);
  show(
    "points",
    points.length ? table(columns, points) : note("A point for each racer beaten, and one for finishing."),
  );
}

function runClock({ elapsed_ms, deadline_ms }) {
  const zero = performance.now() - elapsed_ms;
  setClock((now) => {
    const elapsed = Math.min(now - zero, deadline_ms ?? Infinity);
    return [clock(elapsed), deadline_ms !== null && el("small", {}, ` of ${clock(deadline_ms)}`)];
  });
}

function setClock(newReading = reading) {
  reading = newReading;
  show("clock", reading(performance.now()));
}

/** The room is gone, or was never there. The last points and standings stay up, if there are any. */
function end(message) {
  spectator.close();
  notify(message);
  document.querySelector(".invitation").hidden = true;
  for (const panel of document.querySelectorAll(".panel")) panel.hidden = !panel.querySelector("table");
}

document.title = `Room ${code} · King Albert Race`;
show("code", code);
showCommand(`join ${location.origin}/r/${code}`);
setInterval(setClock, 200);
