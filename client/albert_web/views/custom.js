// Choosing an opponent and a deal for a game of one's own.

import { loadSuggestion } from "../net/account.js";
import { h } from "../shell/dom.js";
import { narrowPage } from "../shell/failure.js";
import { form } from "../shell/forms.js";
import { navigate } from "../shell/router.js";
import { recall, store } from "../shell/settings.js";
import { BOTS, capital } from "../shell/words.js";
import { assistField, choiceField, dealField, lengthFields } from "./fields.js";
import { stylesLoaded } from "./styles.js";

/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("Custom game");
  const [suggested] = await Promise.all([loadSuggestion(signal), stylesLoaded()]);
  const last = {
    opponent: suggested.bot,
    difficulty: suggested.difficulty,
    sprint: false,
    assist: false,
    ...recall("custom"),
  };
  /** @type {[string, string][]} */
  const bots = BOTS.map(({ level }) => [level, capital(level)]);
  const note = "A beginner can beat the page, and an expert fears the king. Practice has hints and is never ranked.";
  const opponent = choiceField("Against", note, last.opponent, [
    ...bots,
    ["clock", "The clock"],
    ["practice", "Nobody: practice"],
  ]);
  const [{ sprint, difficulty }, assist, deal] = [
    lengthFields(last.difficulty, last.sprint),
    assistField(last.assist),
    dealField(),
  ];
  const submit = () => {
    const chosen = {
      opponent: opponent.read(),
      difficulty: difficulty.read(),
      sprint: sprint.read(),
      assist: assist.read(),
    };
    const number = deal.read();
    const isBot = BOTS.some(({ level }) => level === chosen.opponent);
    const query = new URLSearchParams({
      ...(chosen.sprint ? { sprint: "1" } : { difficulty: chosen.difficulty }),
      ...(chosen.assist && { assist: "1" }),
      ...(isBot && { level: chosen.opponent }),
      ...(number && { deal: number }),
    });
    store("custom", chosen);
    navigate(`/play/${isBot ? "bot" : chosen.opponent}?${query}`);
  };
  return narrowPage(
    "Custom game",
    form(
      submit,
      opponent.row,
      sprint.row,
      difficulty.row,
      assist.row,
      deal.row,
      h("button", { class: "primary large" }, "Play"),
    ),
  );
}
