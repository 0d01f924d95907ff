// What an organiser can do about a tournament, its entrants and its races.

import { attempt, confirmed, showMenu } from "../shell/dialog.js";
import { h, refill } from "../shell/dom.js";
import { navigate } from "../shell/router.js";

/** @import { Row, Tournament } from "../protocol.js" */
/** @import { Following } from "./following.js" */
/** @typedef {{ label: string, note?: string, about: { race?: number, room?: string } }} Rerun */

const MOST_OFFERED = 30;
/** @type {Record<string, string>} */
const WHAT_FALLS = {
  series: "The whole round stops counting, and is raced again.",
  knockout: "It stops counting, and so do the later matches that its winner led to.",
  arena: "It stops counting in the table.",
};

/** @param {Following} following */
export function organiserPanel(following) {
  const buttons = h("div", { class: "row even" });
  const element = h("section", { class: "panel stack organiser" }, h("h2", {}, "Organiser"), buttons);
  /** @type {(power: string, label: string, work: () => unknown, look?: string) => Element | false} */
  const button = (power, label, work, look) =>
    following.may(power) && h("button", { class: look, onclick: () => attempt(work) }, label);
  const cancel = async () => {
    const detail = "Races under way end unrated, and it cannot be taken up again.";
    if (await confirmed("Call the tournament off?", "Call it off", detail)) await following.direct("cancel");
  };
  const chooseRace = () =>
    showMenu(
      "Run which race again?",
      reruns(following.tournament)
        .slice(0, MOST_OFFERED)
        .map((rerun) => ({ ...rerun, run: () => runAgain(following, rerun) })),
    );
  following.show(() => {
    const hasRaces = reruns(following.tournament).length > 0;
    refill(buttons, [following.entry.may, hasRaces], () => [
      button("start", "Start now", () => following.direct("start"), "primary"),
      button("resume", "Resume", () => following.direct("resume"), "primary"),
      button("pause", "Pause", () => following.direct("pause")),
      hasRaces && button("run_again", "Run a race again", chooseRace),
      button("cancel", "Call it off", cancel, "danger"),
    ]);
    element.hidden = !buttons.childElementCount;
  });
  return element;
}

/** The latest first. Earlier ones are reached from an entrant's row, or from the bracket. @param {Tournament} tournament @returns {Rerun[]} */
function reruns({ heats, rows, format, bracket }) {
  const running = heats.map(({ title, room, names }) => ({
    label: title,
    note: `now: ${names.join(", ")}`,
    about: { room },
  }));
  const matches = bracket.flatMap(({ title, matches }) =>
    matches.flatMap(({ races, sides }) =>
      races.map((race, at) => ({
        label: races.length > 1 ? `${title}, race ${at + 1}` : title,
        note: sides.map((side) => side?.name).join(" v "),
        about: { race },
      })),
    ),
  );
  const rounds = new Map(rows.flatMap((row) => row.scores).map(({ round, race }) => [round, race]));
  const ended = bracket.length ? matches : [...rounds].map(([round, race]) => rerunOf(format, round, race));
  return [...running, ...ended.sort((one, other) => other.about.race - one.about.race)];
}

/** @param {string} format @param {number} round @param {number} race */
const rerunOf = (format, round, race) => ({
  label: `${format === "arena" ? "Heat" : "Round"} ${round}`,
  about: { race },
});

/** @param {Following} following @param {Rerun} rerun */
export async function runAgain(following, { label, about }) {
  if (await confirmed(`${label}: run it again?`, "Run it again", WHAT_FALLS[following.tournament.format]))
    await following.direct("run_again", about);
}

/** @param {Following} following @param {Row} row */
export function showEntrantChoices(following, { member, name, kind, state, scores }) {
  const remove = async () => {
    if (
      await confirmed(`Remove ${name}?`, "Remove", "They are called no more, are placed last, and cannot enter again.")
    )
      await following.direct("remove", { member });
  };
  const again = following.may("run_again")
    ? scores.map(({ round, race }) => rerunOf(following.tournament.format, round, race))
    : [];
  showMenu(name, [
    kind === "person" && { label: "Profile", run: () => navigate(`/players/${encodeURIComponent(name)}`) },
    following.may("remove") && state !== "removed" && { label: "Remove", note: "from the tournament", run: remove },
    ...again
      .reverse()
      .map((rerun) => ({ label: `Run ${rerun.label.toLowerCase()} again`, run: () => runAgain(following, rerun) })),
  ]);
}
