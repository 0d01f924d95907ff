// What an invite shows: what this is, who is waiting, and the way in. No seat is taken without a tap.

import { account } from "../net/account.js";
import { codeOf } from "../net/api.js";
import { enter, useName } from "../net/player.js";
import { lookInto } from "../net/session.js";
import { h, refill } from "../shell/dom.js";
import { failurePage } from "../shell/failure.js";
import { fan } from "../shell/fan.js";
import { form, nameField } from "../shell/forms.js";
import { reopen } from "../shell/router.js";
import { counted, nextRaceInWords } from "../shell/words.js";

/** @import { RoomState } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

const NAMES_SHOWN = 12;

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
  }
  page.setTitle("You are invited to a solitaire race");
  const waiting = h("div", { class: "stack waiting" }, h("p", { class: "muted" }, "Looking who is here…"));
  const element = h(
    "div",
    { class: "page narrow" },
    h(
      "header",
      { class: "panel felt hero" },
      fan(),
      h("h1", {}, "Join a solitaire race"),
      h("p", {}, "Everyone gets the same deal, with every card face up. The first to bring all 52 home wins."),
    ),
    h("section", { class: "panel" }, joinForm(code, page.signal)),
    h("section", { class: "panel", "aria-label": "Who is here" }, waiting),
    h(
      "p",
      { class: "row apart small" },
      h("a", { href: `/lesson?then=/r/${code}` }, "New to it? Take the one-minute lesson"),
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
    if (room) refill(waiting, room, () => whoIsHere(room));
  };
  onlooker.listen((news) => (news.type === "left" ? refuse(null) : draw()), page.signal);
  // A room that has no place for one more onlooker may still have a seat.
  entered.catch((error) => (codeOf(error) === "room_full" ? waiting.parentElement?.remove() : refuse(error)));
  draw();
  return element;
}

/** @param {string} code */
async function showCommand(code) {
  (await import("./share.js")).showTerminalCommand(code);
}

/** @param {string} code @param {AbortSignal} signal */
function joinForm(code, signal) {
  const { input, row } = nameField(account.name);
  const watch = h("button", {}, "Just watch");
  /** @param {HTMLElement | null} button */
  const submit = async (button) => {
    if (button !== watch || input.value.trim()) await useName(input.value);
    await enter({ type: "join", code, watch: button === watch }, signal);
    reopen();
  };
  return form(submit, row, h("div", { class: "row join" }, h("button", { class: "primary large" }, "Join"), watch));
}

/** @param {RoomState} room */
function whoIsHere(room) {
  const { members, phase } = room;
  const isRacing = phase === "racing";
  const names = members.slice(0, NAMES_SHOWN).map(({ name }) => h("bdi", { class: "badge name" }, name));
  const heading = members.length
    ? `${counted(members.length, "player")} ${isRacing ? "here" : "waiting"}`
    : "Nobody yet";
  return [
    h("h2", {}, `${room.title}: ${heading}`),
    h("p", { class: "row" }, names, members.length > NAMES_SHOWN && `and ${members.length - NAMES_SHOWN} more`),
    isRacing && h("p", {}, "A race is under way. Join to watch it, and you are in the next."),
    members.length >= room.settings.seats && h("p", {}, "Every seat is taken, but you can watch."),
    h("p", { class: "muted small" }, `${isRacing ? "Next race: " : ""}${nextRaceInWords(room, true).join(" · ")}`),
  ];
}
