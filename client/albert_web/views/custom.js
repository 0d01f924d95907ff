// Choosing an opponent and a deal for a game of one's own.

import { h } from "../shell/dom.js";
import { narrowPage } from "../shell/failure.js";
import { form } from "../shell/forms.js";
import { navigate } from "../shell/router.js";
import { recall, store } from "../shell/settings.js";
import { BOTS, capital } from "../shell/words.js";
import { choiceField, dealField, difficultyField } from "./fields.js";
import { stylesLoaded } from "./page.js";

/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ setTitle }) {
  setTitle("Custom game");
  await stylesLoaded();
  const last = { opponent: "knight", difficulty: "medium", ...recall("custom") };
  /** @type {[string, string][]} */
  const bots = BOTS.map(({ level }) => [level, capital(level)]);
  const note = "A beginner can beat the page, and an expert fears the king. Practice has hints and is never ranked.";
  const opponent = choiceField("Against", note, last.opponent, [
    ...bots,
    ["clock", "The clock"],
    ["practice", "Nobody: practice"],
  ]);
  const [difficulty, deal] = [difficultyField(last.difficulty), dealField()];
  const submit = () => {
    const chosen = { opponent: opponent.read(), difficulty: difficulty.read() };
    const number = deal.read();
    const isBot = BOTS.some(({ level }) => level === chosen.opponent);
    const query = new URLSearchParams({
      difficulty: chosen.difficulty,
      ...(isBot && { level: chosen.opponent }),
      ...(number && { deal: number }),
    });
    store("custom", chosen);
    navigate(`/play/${isBot ? "bot" : chosen.opponent}?${query}`);
  };
  return narrowPage(
    "Custom game",
    form(submit, opponent.row, difficulty.row, deal.row, h("button", { class: "primary large" }, "Play")),
  );
}
