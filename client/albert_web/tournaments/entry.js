// The reader's own part in a tournament: the way in, how they stand, and the way out.

import { account } from "../net/account.js";
import { moveTo, session, useName } from "../net/player.js";
import { attempt, confirmed } from "../shell/dialog.js";
import { h, refill, setText } from "../shell/dom.js";
import { form, nameField } from "../shell/forms.js";
import { ordinal } from "../shell/words.js";
import { tallyOf } from "./words.js";

/** @import { Following } from "./following.js" */

/** @param {Following} following @param {AbortSignal} signal */
export function entryPanel(following, signal) {
  const { code } = following;
  const enter = () => session.ask({ type: "enter_tournament", code });
  const leave = () => session.ask({ type: "leave_tournament", code });
  const name = nameField(account.name);
  const join = async () => {
    await useName(name.input.value);
    if (!signal.aborted) await enter();
  };
  const wayIn = form(
    join,
    h(
      "p",
      {},
      "A solitaire race: the same deal for everyone, every card face up. You are called to each of your races.",
    ),
    name.row,
    h("button", { class: "primary large" }, "Join"),
  );
  const elsewhere = h("a", { class: "small", href: `/link?then=/t/${code}` }, "I have a name on another device");
  const [status, buttons] = [h("p", { role: "status" }), h("div", { class: "row even" })];
  const element = h(
    "section",
    { class: "panel stack entry", "aria-label": "Your part" },
    wayIn,
    elsewhere,
    status,
    buttons,
  );
  const withdraw = async () => {
    const isFinal = following.tournament.state === "running";
    if (!isFinal || (await confirmed("Withdraw?", "Withdraw", "Your opponent goes through, and you cannot come back.")))
      await leave();
  };
  /** @type {(label: string, work: () => unknown, look?: string) => Element} */
  const button = (label, work, look) => h("button", { class: look, onclick: () => attempt(work) }, label);
  following.show(() => {
    const { tournament, entry } = following;
    const { room } = entry;
    // The server cannot say what somebody without a name may do.
    const isOpen = tournament.state === "open" || (tournament.state === "running" && tournament.format !== "knockout");
    wayIn.hidden = !(session.welcome?.name ? following.may("enter") : isOpen);
    elsewhere.hidden = wayIn.hidden || Boolean(account.name);
    setText(status, wayIn.hidden ? standingInWords(following) : "");
    refill(buttons, [entry.may, room], () => [
      room && button("Go to your race", () => moveTo({ type: "join", code: room }), "primary large"),
      following.may("check_in") && button("Check in", enter, "primary large"),
      following.may("come_back") && button("Come back", enter, "primary large"),
      following.may("sit_out") && button("Sit out", leave),
      following.may("withdraw") && button("Withdraw", withdraw),
    ]);
    element.hidden = wayIn.hidden && !status.textContent;
  });
  return element;
}

/** @param {Following} following */
export function standingInWords(following) {
  const { row, room } = following.entry;
  const { state, cancelled, entrants, settings, podium } = following.tournament;
  if (cancelled) return "";
  if (!row)
    return state === "running" && !following.may("enter") ? "Entries are closed, but you can follow it here." : "";
  const place = `${ordinal(row.place)} of ${entrants}, with ${tallyOf(row, settings)}`;
  if (row.state === "removed") return "The organiser has removed you.";
  if (state === "ended" && !podium) return "Nobody raced, so there is no winner.";
  if (state === "ended")
    return row.place === 1 ? `You have won, with ${tallyOf(row, settings)}!` : `You came ${place}.`;
  if (room) return "Your race has been called.";
  if (following.may("check_in")) return "Check in now, to be in the draw.";
  /** @type {Record<string, string>} */
  const texts = {
    unchecked: "You have entered. Check in during the last ten minutes, or be online at the start.",
    paused: `You are sitting out, and are not called. You are ${place}.`,
    out: "You are out, and can watch the races that are left.",
    left: "You have withdrawn.",
  };
  if (texts[row.state]) return texts[row.state];
  if (state === "open") return "You are in. Keep this site open, on any page, and you will be called to your race.";
  if (settings.format === "knockout") return "You are still in, and will be called to your next race.";
  return `You are ${place}.${row.on_streak ? " You are on a streak: your next points are doubled." : ""}`;
}
