// The puzzles' view. `?source=own` draws on the player's lost races, and `fresh` on new deals.

import { account } from "../net/account.js";
import { api, codeOf } from "../net/api.js";
import { attempt, reasonFor } from "../shell/dialog.js";
import { every, fill, h, refill, useStyles } from "../shell/dom.js";
import { messagePage } from "../shell/failure.js";
import { fan } from "../shell/fan.js";
import { navigate, reopen } from "../shell/router.js";
import { recall, settings, store } from "../shell/settings.js";
import { showHelp } from "../table/help.js";
import { PlayTable } from "../table/play-table.js";
import { playSound, setSoundOn } from "../table/sounds.js";
import { withCards } from "../table/speech.js";
import { playOn } from "../views/openings.js";
import { Attempt } from "./puzzle.js";

/** @import { Puzzle } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

const PROOF_STEP_MS = 450;
const SEARCHES = 3;

/** @param {Page} page */
export async function open({ query, signal, setTitle }) {
  setTitle("Puzzles");
  await Promise.all(["lesson.css", "../table/table.css"].map((file) => useStyles(new URL(file, import.meta.url))));
  setSoundOn(settings.sound);
  const source = query.get("source") === "own" ? "own" : "fresh";
  const key = `puzzle:${source}`;
  const next = () => {
    store(key, null, "sessionStorage");
    reopen();
  };
  const waiting = [
    fan(),
    h("h1", {}, "Puzzles"),
    h("p", { role: "status" }, "Finding a puzzle…"),
    h("a", { class: "button", href: "/" }, "Cancel"),
  ];
  const element = h("div", { class: "puzzles" }, h("div", { class: "felt hero" }, waiting));
  // The tab keeps its puzzle, so that Back and reload return to it.
  Promise.resolve(recall(key, "sessionStorage") ?? findPuzzle(source, signal)).then(
    (/** @type {Puzzle} */ puzzle) => {
      if (signal.aborted) return;
      store(key, puzzle, "sessionStorage");
      fill(element, puzzleScreen(new Attempt(puzzle), next, signal));
    },
    (error) => {
      if (signal.aborted) return;
      const isFinal = source === "own" && (codeOf(error) === "no_puzzle" || !account.name);
      const way = isFinal
        ? h("a", { class: "button primary", href: "/puzzles" }, "A fresh deal")
        : h("button", { class: "primary", onclick: next }, "Try again");
      const why = isFinal && !account.name ? "You have lost no race here yet." : reasonFor(error);
      fill(element, messagePage("Puzzles", why, way));
    },
  );
  return element;
}

/** A search that runs out of time is no fault, and the next may well find one. @param {string} source @param {AbortSignal} signal */
async function findPuzzle(source, signal) {
  for (let search = 1; ; search += 1) {
    try {
      return await api(`/api/puzzle?source=${source}`, { signal });
    } catch (error) {
      if (codeOf(error) !== "solver_busy" || search === SEARCHES) throw error;
    }
  }
}

/** @param {Attempt} trying @param {() => void} next @param {AbortSignal} signal */
function puzzleScreen(trying, next, signal) {
  const { puzzle } = trying;
  const [words, buttons] = [
    h("div", { class: "words", "aria-live": "polite", tabindex: 0 }),
    h("div", { class: "buttons" }),
  ];
  let proving = new AbortController();
  /** @type {Record<string, () => unknown>} */
  const commands = {
    menu: () => navigate("/"),
    help: showHelp,
    hint: () => change(() => trying.showAnswer()),
    restart: () => change(() => trying.reset()),
  };
  /** @type {PlayTable} */
  const table = new PlayTable({
    game: () => trying.game,
    act(verb, moves) {
      proving.abort();
      trying.act(verb, moves);
      if (trying.choice) playSound(trying.choice.keeps_win ? "win" : "refuse");
    },
    autoplay: () => false,
    onGesture: draw,
    onCommand: (name) => (commands[name] ?? (() => table.refuse("that key does nothing in a puzzle")))(),
  });
  signal.addEventListener("abort", () => {
    proving.abort();
    table.destroy();
  });

  /** @param {() => void} work */
  function change(work) {
    proving.abort();
    table.perform(() => {
      table.controls.click(null);
      work();
    });
  }

  function prove() {
    proving.abort();
    proving = new AbortController();
    every(PROOF_STEP_MS, proving.signal, () => {
      const [move] = trying.proofLeft;
      if (move) table.perform(() => trying.game.play([move]));
      else proving.abort();
    });
  }

  function draw() {
    const { choice, wasShown, game } = trying;
    const isRight = choice?.keeps_win;
    const title = choice
      ? isRight
        ? wasShown
          ? "The answer"
          : "Right!"
        : "That loses"
      : puzzle.race
        ? `From your race ${puzzle.race}`
        : "Puzzle";
    const [href, other] = puzzle.race
      ? ["/puzzles", "From fresh deals"]
      : ["/puzzles?source=own", "From my lost races"];
    refill(words, [title, choice?.move], () => [
      h(
        "h1",
        {},
        h("span", { class: choice && (isRight ? "right" : "wrong") }, title),
        account.name && h("a", { href, "data-replace": true }, other),
      ),
      h("p", {}, withCards(choice?.description ?? puzzle.task)),
    ]);
    /** @type {(label: string, work: () => unknown, isPrimary?: boolean) => HTMLElement} */
    const button = (label, work, isPrimary) =>
      h("button", { class: isPrimary && "primary", onclick: () => attempt(work) }, label);
    const isWon = isRight && !trying.proofLeft.length;
    refill(buttons, [choice && isRight, isWon], () => [
      h("a", { class: "button quiet", href: "/" }, "Home"),
      choice && button("Try again", commands.restart, !isRight),
      isRight ? !isWon && button("Show the win", prove) : button("Answer", commands.hint),
      !isWon && button("Play on", () => playOn(puzzle.deal, trying.moves)),
      button("Next", next, isRight),
    ]);
    if (game.length > 0) table.suggest(null, { found: game.actions.at(-1)?.map((move) => move.slice(0, 2)) });
  }

  draw();
  return h("div", { class: "lesson puzzle" }, words, table.element, buttons);
}
