// The replay of a game file from the player's own device. Only its deal's number goes to the server.

import { api } from "../net/api.js";
import { decode, legalPart, NotationError, readGameFile } from "../rules/game-file.js";
import { reasonFor } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { recall, store } from "../shell/settings.js";
import { counted } from "../shell/words.js";
import { withCards } from "../table/speech.js";
import { Recording } from "./recording.js";
import { ReplayPlayer, replayStyles } from "./replay-player.js";

/** @import { Page } from "../shell/router.js" */

const LARGEST_FILE = 200_000;

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("A game file");
  await replayStyles();
  const [about, watched] = [h("p", { role: "status" }), h("div", { class: "stack watched" })];
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());

  /** The file and the step are kept for this tab, so that Back and reload return to them. @param {string} text @param {number} step */
  async function show(text, step) {
    const { signal: wanted } = shown;
    try {
      const { deal, words } = readGameFile(text);
      const dealt = await api(`/api/deals/${deal}`, { signal: wanted });
      const { moves, fault } = legalPart(dealt, words);
      wanted.throwIfAborted();
      /** @type {ReplayPlayer} */
      const player = new ReplayPlayer(deal, wanted, () => store("file-step", player.at, "sessionStorage"));
      player.load(Recording.ofMoves(dealt, moves), step, { isTimed: false });
      store("file", text, "sessionStorage");
      fill(watched, player.element);
      fill(
        about,
        `Deal ${deal}, ${counted(moves.length, "move")}. `,
        fault && h("span", { class: "error" }, withCards(fault)),
      );
    } catch (error) {
      if (!wanted.aborted) refuse(error instanceof NotationError ? error.message : reasonFor(error));
    }
  }

  /** @param {string} why */
  const refuse = (why) => fill(about, h("span", { class: "error" }, why));

  async function onchange() {
    const [file] = input.files ?? [];
    if (!file) return;
    shown.abort();
    shown = new AbortController();
    fill(watched);
    store("file", null, "sessionStorage");
    if (file.size > LARGEST_FILE) refuse("That file is too large to be a game.");
    else await show(decode(new Uint8Array(await file.arrayBuffer())), 0);
  }

  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", onchange });
  const kept = recall("file", "sessionStorage");
  if (kept) await show(kept, recall("file-step", "sessionStorage") ?? 0);
  else fill(about, "A line such as 'deal 617', and then the moves. Step through it, and play on from any point.");
  return h(
    "div",
    { class: "page replay own-file" },
    h(
      "header",
      { class: "panel stack" },
      h("h1", {}, "A game file"),
      h("label", { class: "field" }, "Choose a file", input),
      about,
    ),
    watched,
  );
}
