// The race: my cards, and how the others are doing.

import { meaningOf } from "../gestures/keymap.js";
import { session } from "../net/player.js";
import { IllegalMove, statusOf } from "../rules/board.js";
import { attempt, confirmed, showDialog, showMenu } from "../shell/dialog.js";
import { every, h, refill } from "../shell/dom.js";
import { navigate } from "../shell/router.js";
import { changeSetting, settings } from "../shell/settings.js";
import { afterPaint } from "../table/motion.js";
import { PlayTable } from "../table/play-table.js";
import { playSound, setSoundOn } from "../table/sounds.js";
import { ignored, showChat } from "./chat.js";
import { endRace, leave } from "./people.js";
import { raceSide, tableFrame, tool, WARNING_MS } from "./table-frame.js";

/** @import { RoomState } from "../protocol.js" */
/** @import { LiveRace } from "../net/live-race.js" */

const LAST_CALL_MS = 15_000;
const WARNING_SHOWN_MS = 5000;

/** @param {RoomState} room @param {LiveRace} race @param {AbortSignal} signal @param {() => void} onActed */
export function raceScreen(room, race, signal, onActed) {
  const { run, terms } = race;
  const side = raceSide(race, run.seat, signal);
  const isFirstGame = !settings.hasPlayed && !settings.lessonSeen;
  /** @type {PlayTable} */
  const table = new PlayTable({
    game: () => run.game,
    act,
    autoplay: () => settings.autoplay,
    onCommand: (name) => attempt(() => commands[name]?.()),
  });
  signal.addEventListener("abort", () => table.destroy());

  /** @param {import("../rules/game.js").Verb} verb @param {string[]} [moves] */
  function act(verb, moves) {
    if (!run.playing) throw new IllegalMove("your race is over");
    race.act(verb, moves);
    if (!settings.hasPlayed) changeSetting("hasPlayed", true);
    afterPaint(() => {
      if (signal.aborted) return;
      side.draw();
      advise();
      onActed();
    });
  }

  /** @type {Promise<import("../table/coach.js").Coach> | undefined} */
  let coach;
  /** @param {"hint" | "outlook" | "rewind"} question */
  const consult = (question) => async () => {
    if (!session.may("hint")) return;
    coach ??= import("../table/coach.js").then(({ Coach }) => new Coach(table, terms.race));
    (await coach)[question]();
  };

  /** @type {Record<string, () => unknown>} */
  const commands = {
    hint: consult("hint"),
    outlook: consult("outlook"),
    rewind: consult("rewind"),
    pause: () => session.may("pause") && session.ask({ type: "pause", paused: !race.paused }),
    restart: async () =>
      (terms.strict || (await confirmed("Restart this deal?", "Restart", "The clock runs on."))) &&
      table.command("restart"),
    resign: async () =>
      (await confirmed("Resign?", "Resign", "Your place is decided by the most cards that you had home.")) &&
      run.playing &&
      act("resign"),
    chat: () => {
      chat.classList.remove("unread");
      if (room.has_company) showChat();
    },
    help: showHelp,
    menu: () => showMenu(room.title, menuChoices(room, race, commands)),
  };

  const banner = h("p", { class: "banner", role: "alert" }, "All home!");
  let warnedAt = 0;
  let advised = "";
  /** @returns {{ text: string, tone: "info" | "good" | "bad" } | null} */
  function advice() {
    const { remaining } = race;
    const status = statusOf(run.game.board);
    if (status === "won") return null;
    if (status === "lost") return { text: `No move is left.${terms.strict ? "" : " Undo, or restart."}`, tone: "bad" };
    if (race.result) return { text: "The race is over.", tone: "info" };
    if (race.paused) return { text: "Paused. Any move starts the clock again.", tone: "info" };
    if (remaining !== null && remaining <= WARNING_MS) {
      if (!warnedAt) playSound("warning");
      warnedAt ||= performance.now();
      const isShown = remaining <= LAST_CALL_MS || performance.now() - warnedAt < WARNING_SHOWN_MS;
      if (isShown) return { text: "Time is running out: get cards home.", tone: "bad" };
    }
    const tip = "Build down in red and black, and send the aces home first. Tap a card, then its place.";
    return isFirstGame && !run.game.length ? { text: tip, tone: "info" } : null;
  }
  function advise() {
    const now = advice();
    if ((now?.text ?? "") !== advised) table.advise(now);
    advised = now?.text ?? "";
    table.enabled = run.playing;
    banner.hidden = run.state !== "finished";
  }

  const chat = tool("chat", "Chat", commands.chat);
  const hint = tool("hint", "Hint", commands.hint);
  const question = h("div", { class: "question", role: "alert" });
  const followRoom = () => {
    hint.hidden = !session.may("hint");
    const agreed = session.room?.agreed_to_end ?? [];
    const isAsked = session.may("end_race") && agreed.length > 0 && !agreed.includes(session.welcome?.id ?? 0);
    const agree = h("button", { class: "primary", onclick: () => attempt(endRace) }, "Agree");
    refill(question, isAsked, () => isAsked && [h("span", {}, "The host asks to end the race."), agree]);
  };
  let drawn = run.game;
  session.listen((news) => {
    if (drawn !== run.game) table.draw();
    drawn = run.game;
    if (news.type === "room") followRoom();
    if (news.type === "chat" && !ignored.has(news.member) && !document.querySelector("dialog"))
      chat.classList.add("unread");
  }, signal);
  // A slip of the finger may open a question. The move that is typed over it closes it, and is made.
  /** @param {KeyboardEvent} event */
  const typeOver = ({ key, ctrlKey, metaKey }) => {
    const isPile = ["columns", "reserve", "foundations"].includes(meaningOf(key)?.name ?? "");
    if (isPile && key !== "Y" && !ctrlKey && !metaKey)
      /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]:not(:has(input))"))?.close();
  };
  document.addEventListener("keydown", typeOver, { capture: true, signal });
  every(250, signal, advise);
  followRoom();
  return tableFrame(
    room.title,
    [table.element, banner],
    [...side.parts, question],
    [
      !terms.strict && tool("undo", "Undo", () => table.command("undo")),
      !terms.strict && tool("redo", "Redo", () => table.command("redo")),
      tool("find", "Find", () => table.command("find")),
      room.has_company && chat,
      hint,
      tool("menu", "Menu", commands.menu),
    ],
  );
}

export async function showHelp() {
  const { helpContent } = await import("../table/help.js");
  showDialog("How to play", helpContent()).classList.add("wide");
}

/** @param {RoomState} room @param {LiveRace} race @param {Record<string, () => unknown>} commands */
function menuChoices(room, race, commands) {
  const { autoplay, sound } = settings;
  const mayHint = session.may("hint");
  const toggleSound = () => {
    changeSetting("sound", !sound);
    setSoundOn(!sound);
  };
  return [
    mayHint && { label: "Can this still be won?", run: commands.outlook },
    mayHint && { label: "Back to the last winnable position", run: commands.rewind },
    session.may("pause") && { label: race.paused ? "Go on" : "Pause", run: commands.pause },
    { label: "How to play", run: showHelp },
    { label: `Turn autoplay ${autoplay ? "off" : "on"}`, run: () => changeSetting("autoplay", !autoplay) },
    { label: `Turn sound ${sound ? "off" : "on"}`, run: toggleSound },
    mayHint && { label: "Save as a game file", run: () => saveGame(race) },
    room.has_company && { label: "Look at the room", run: () => navigate(`/r/${room.code}?view=room`) },
    !race.terms.strict && { label: "Restart", run: commands.restart },
    { label: "Resign", run: commands.resign },
    session.may("end_race") && { label: "End the race", note: "for everyone", run: endRace },
    { label: "Leave", note: session.may("pause") ? "your game is kept" : "your seat waits", run: leave },
  ];
}

/** @param {LiveRace} race */
function saveGame({ terms: { deal }, run }) {
  const href = URL.createObjectURL(new Blob([`deal ${deal}\n${run.game.moves.join(" ")}\n`], { type: "text/plain" }));
  h("a", { href, download: `deal-${deal}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
