// What an invite shows: what this is, who is waiting, and the way in. No seat is taken without a tap.

import { account } from "../net/account.js";
import { codeOf } from "../net/api.js";
import { enter, session, useName } from "../net/player.js";
import { lookInto } from "../net/session.js";
import { h, refill } from "../shell/dom.js";
import { failurePage } from "../shell/failure.js";
import { fan } from "../shell/fan.js";
import { form, nameField } from "../shell/forms.js";
import { navigate } from "../shell/router.js";
import { recall } from "../shell/settings.js";
import { nextRaceInWords } from "../shell/words.js";

/** @import { RoomState } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

/** The invite, or null if the player turns out to have a seat and is back in it. @param {string} code @param {Page} page */
export async function invitePage(code, page) {
  const looking = new AbortController();
  page.signal.addEventListener("abort", () => looking.abort());
  const { onlooker, entered } = lookInto(code, looking.signal);
  if (account.name) {
    const refusal = await entered.catch(codeOf);
    if (refusal === "private_game" || onlooker.room?.members.some((member) => member.id === account.id)) {
      looking.abort();
      await enter({ type: "join", code }, page.signal);
      return null;
    }
    // A practice game that waits on disk is there only for its own player, and a replaced invite only for insiders.
    const isBack =
      refusal === "unknown_room" &&
      (await enter({ type: "join", code }, page.signal).then(
        () => true,
        () => false,
      ));
    if (isBack) return null;
  }
  page.setTitle("You are invited to a solitaire race");
  const [who, more] = [h("p", { class: "who" }, "Looking who is here…"), h("div", { class: "stack" })];
  const element = h(
    "div",
    { class: "page narrow invite" },
    h(
      "header",
      { class: "panel felt hero" },
      fan(),
      h("h1", {}, "Join a solitaire race"),
      h("p", {}, "Same deal for everyone, every card face up. The first with all 52 home wins."),
    ),
    h("section", { class: "panel stack" }, who, joinForm(code, who, page.signal)),
    h("a", { class: "button", href: `/lesson?then=/r/${code}` }, "New? Learn it in two minutes"),
    more,
    h(
      "p",
      { class: "row apart small" },
      !account.name && h("a", { href: `/link?then=/r/${code}` }, "I have a name on another device"),
      h("button", { class: "link", onclick: () => showCommand(code) }, "Play in a terminal"),
    ),
  );
  /** @param {unknown} error */
  const refuse = async (error) => {
    if (page.signal.aborted) return;
    const isClosed = error === null || codeOf(error) === "unknown_room";
    const instead = isClosed
      ? await import("./closed.js")
          .then(({ closedPage }) => closedPage(code, page))
          .catch((why) => failurePage(why, page))
      : failurePage(error, page);
    element.className = "";
    element.replaceChildren(instead);
  };
  const draw = () => {
    const { room } = onlooker;
    if (!room) return;
    refill(who, [room.members, room.phase], () => whoIsHere(room));
    refill(more, room, () => aboutRoom(room));
  };
  onlooker.listen((news) => (news.type === "left" ? refuse(null) : draw()), page.signal);
  // A room that has no place for one more onlooker may still have a seat.
  // One with its door shut may still know the player, or ask its host.
  entered.catch((error) => {
    const note = { room_full: "", room_locked: "This room's host decides who comes in." }[codeOf(error)];
    if (note === undefined) refuse(error);
    else if (!who.role) who.textContent = note;
  });
  draw();
  return element;
}

/** @param {string} code */
async function showCommand(code) {
  (await import("./terminal.js")).showTerminalCommand(code);
}

/** @param {string} code @param {Element} note @param {AbortSignal} signal */
function joinForm(code, note, signal) {
  const { input, row } = nameField(account.name);
  const watch = h("button", {}, "Just watch");
  /** @param {HTMLElement | null} button */
  const submit = async (button) => {
    if (button !== watch || input.value.trim()) await useName(input.value);
    /** @type {import("../protocol.js").Join} */
    const request = { type: "join", code, watch: button === watch };
    session.admission = null;
    await enter(request, signal).catch(async (why) => {
      if (codeOf(why) !== "waiting_for_host") throw why;
      await (await import("./door.js")).waitAtDoor(request, note, element, signal);
    });
    navigate(`/r/${session.room?.code}`, { replace: true });
  };
  const element = form(
    submit,
    row,
    h("div", { class: "row join" }, h("button", { class: "primary large" }, "Join"), watch),
  );
  // A reload does not end a wait at the door.
  const knock = recall("knock", "sessionStorage");
  if (knock?.code === code) setTimeout(() => element.isConnected && element.requestSubmit(knock.watch ? watch : null));
  return element;
}

/** @param {RoomState} room */
function whoIsHere({ members, phase }) {
  const names = members.slice(0, members.length > 3 ? 2 : 3).map(({ name }) => h("bdi", {}, name));
  const parts = members.length > 3 ? [...names, `${members.length - 2} others`] : names;
  const list = parts.flatMap((part, at) => [at > 0 && (at < parts.length - 1 ? ", " : " and "), part]);
  const doing = phase === "racing" ? "here, and a race is under way" : "waiting";
  return members.length ? [...list, ` ${members.length > 1 ? "are" : "is"} ${doing}.`] : "Nobody is here yet.";
}

/** @param {RoomState} room */
function aboutRoom(room) {
  const isFull = room.members.length >= room.settings.seats;
  return [
    isFull && h("p", {}, "Every seat is taken, but you can watch."),
    h("p", { class: "muted small" }, `${room.title}, next race: ${nextRaceInWords(room, true).join(" · ")}`),
  ];
}
