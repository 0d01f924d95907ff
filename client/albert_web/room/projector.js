// A room on a large screen: every racer, their places and points, and the way in. It takes no seat.

import { publicAddress } from "../net/account.js";
import { codeOf } from "../net/api.js";
import { lookInto } from "../net/session.js";
import { every, h, refill, setText, useStyles } from "../shell/dom.js";
import { trouble } from "../shell/notices.js";
import { reopen } from "../shell/router.js";
import {
  clockText,
  countdownText,
  counted,
  handicapInWords,
  nextRaceInWords,
  ordinal,
  timeText,
} from "../shell/words.js";
import { stayAwake } from "./awake.js";
import { closedPage } from "./closed.js";
import { Lanes, laneOf } from "./lanes.js";
import { raceInWords, rank } from "./ranking.js";
import { peopleIn, untilStart, waitingFor } from "./readiness.js";
import { localWarning, qrCode } from "./share.js";

/** @import { RaceResult, RoomState } from "../protocol.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Page } from "../shell/router.js" */
/** @import { Lane } from "./lanes.js" */

const MOST_IN_COLUMN = 15;
const LEADERS_SHOWN = 5;
const LATECOMERS_SHOWN = 6;

/** @param {Page} page */
export async function open(page) {
  const { signal } = page;
  const code = page.params[0].toUpperCase();
  const { onlooker, entered } = lookInto(code, signal);
  try {
    await Promise.all([
      entered,
      ...["lanes.css", "countdown.css", "projector.css"].map((file) => useStyles(new URL(file, import.meta.url))),
    ]);
  } catch (error) {
    if (codeOf(error) !== "unknown_room") throw error;
    page.setFull(false);
    return closedPage(code, page);
  }
  const [heading, terms, clock, status] = [
    h("h1"),
    h("p", { class: "muted" }),
    h("b", { class: "clock" }),
    h("p", { role: "status" }),
  ];
  const [leaders, latecomers, count] = [h("div"), h("p", { class: "muted" }), h("div", { class: "count" })];
  const [lanes, wayIn] = [new Lanes(), h("div", { class: "scan" })];
  const draw = () => {
    const { room, running } = onlooker;
    if (!room) return;
    const rows = lanesOf(onlooker, room);
    const columns = Math.min(4, Math.ceil(rows.length / MOST_IN_COLUMN) || 1);
    lanes.element.style.setProperty("--columns", `${columns}`);
    lanes.element.style.setProperty("--rows", `${Math.max(4, Math.ceil(rows.length / columns))}`);
    const points = new Map(room.points.map((score) => [score.name, score.points]));
    lanes.show(rows.map((lane) => ({ ...lane, extra: room.races ? counted(points.get(lane.name) ?? 0, "pt") : "" })));
    setText(heading, !running && onlooker.result ? `${room.title}: results` : room.title);
    const key = rows.some(handicapInWords) ? " · +% is a head start, A the assist" : "";
    const words = running
      ? `${raceInWords(running.terms)} · Bars: stuck cards freed`
      : `Next race: ${nextRaceInWords(room, peopleIn(room).length > 1).join(" · ")}`;
    setText(terms, words + key);
    const late = room.members.filter((member) => running && !running.terms.racers.some(({ id }) => id === member.id));
    const named = late.slice(0, LATECOMERS_SHOWN).map(({ name }) => name);
    const more = late.length > LATECOMERS_SHOWN ? ` and ${late.length - LATECOMERS_SHOWN} more` : "";
    setText(latecomers, late.length ? `In the next race: ${named.join(", ")}${more}` : "");
    refill(wayIn, room.invite, () => invitation(`/r/${room.invite ?? code}`));
    refill(leaders, [room.points, room.races], () => pointsLeaders(room));
  };
  onlooker.listen((news) => (news.type === "left" ? reopen() : draw()), signal);
  draw();
  every(200, signal, () => {
    const { running, room } = onlooker;
    const problem = trouble(onlooker);
    const left = running?.remaining ?? null;
    setText(clock, running ? clockText(running.elapsed) : "");
    setText(status, problem || (running ? (left === null ? "" : `${countdownText(left)} left`) : waitingFor(onlooker)));
    status.classList.toggle("trouble", Boolean(problem));
    const seconds = room?.phase === "countdown" && Math.max(1, Math.ceil((untilStart(onlooker) ?? 0) / 1000));
    refill(count, seconds, () => seconds && h("b", {}, seconds));
  });
  stayAwake(signal);
  page.setTitle(`Projector: ${onlooker.room?.title}`);
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return h(
    "div",
    { class: "projector felt" },
    h("header", {}, h("div", {}, heading, terms), status, clock),
    lanes.element,
    h(
      "div",
      { class: "way-in" },
      wayIn,
      leaders,
      latecomers,
      document.fullscreenEnabled && h("button", { class: "link", onclick: fullScreen }, "Full screen"),
    ),
    count,
  );
}

/** @param {string} path */
function invitation(path) {
  return [
    h("h2", {}, "Scan to race"),
    qrCode(publicAddress(path), "the invite"),
    h("p", { class: "address" }, publicAddress("").replace(/^https?:\/\//, ""), h("wbr"), path),
    localWarning(publicAddress(path)),
  ];
}

/** The race under way; or else the last one's finish order, and after it whoever was not in that. @param {Session} onlooker @param {RoomState} room @returns {Lane[]} */
function lanesOf({ running, result }, { members }) {
  if (running) return rank(running).map((entry) => laneOf(entry, true));
  const placed = (result?.players ?? []).map((standing) => {
    const isReady = members.some(({ name, ready, kind }) => ready && kind === "person" && name === standing.name);
    return {
      ...standing,
      freed: standing.home / 52,
      figure: outcomeOf(standing) + (isReady ? " · ready" : ""),
      look: standing.finished ? "done" : "",
    };
  });
  const others = members.filter((member) => !placed.some(({ name }) => name === member.name));
  return placed
    .map((lane) => /** @type {Lane} */ (lane))
    .concat(
      others.map(({ name, ready, head_start, assisted }, at) => ({
        seat: placed.length + at,
        place: "",
        name,
        home: 0,
        freed: 0,
        head_start,
        assisted,
        figure: ready ? "ready" : "",
        look: "",
      })),
    );
}

/** @param {RaceResult["players"][number]} standing */
function outcomeOf({ seconds, too_fast, home }) {
  return seconds === null ? `${home} home` : timeText(seconds) + (too_fast ? ", too fast" : "");
}

/** @param {RoomState} room */
function pointsLeaders({ points, races }) {
  const rows = points.slice(0, LEADERS_SHOWN).map((score) => {
    const place = ordinal(1 + points.findIndex((other) => other.points === score.points));
    return h("li", {}, h("span", { class: "muted" }, place), h("bdi", {}, score.name), h("b", {}, score.points));
  });
  return races > 0 && [h("h2", {}, `Points after ${counted(races, "race")}`), h("ol", {}, rows)];
}
