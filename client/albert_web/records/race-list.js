// Ended races, a row each.

import { h } from "../shell/dom.js";
import { categoryOf, counted, dealName, ordinal } from "../shell/words.js";
import { outcome, voidMark } from "./labels.js";

/** @import { RaceResult } from "../protocol.js" */

/** @type {Record<string, string>} */
const KINDS = {
  quick: "Quick match",
  solo: "Solo",
  practice: "Practice",
  daily: "Daily deal",
  challenge: "Ghost race",
};
const RACERS_NAMED = 2;

/** @param {RaceResult} result */
export function describeRace(result) {
  const { ended_at, kind, deal, strict, rated, played_on } = result;
  const category = categoryOf(result);
  const when = new Date(ended_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const cards = category ? dealName(category) : deal && kind !== "daily" && `Deal ${deal}`;
  const counts = result.void ? "Voided" : rated ? "Rated" : "Unrated";
  return [KINDS[kind], cards, played_on && "Played on", strict && "Strict", counts, when].filter(Boolean).join(" · ");
}

/**
 * Each row is about the race's winner, or else about `player`. In a list of everyone's races, the games of today's
 * daily deal that the reader may not open yet are one row, or they would crowd out the rest.
 * @param {RaceResult[]} results @param {string | null} player
 */
export function raceList(results, player) {
  const secret = player ? [] : results.filter((each) => !each.deal);
  const rows = results.map((each) => {
    if (!secret.includes(each)) return raceRow(each, player);
    return each === secret[0] && dailyRow(secret.length);
  });
  return h("ol", { class: "race-list" }, rows);
}

/** @param {RaceResult} result @param {string | null} player */
function raceRow(result, player) {
  const { id, deal, players } = result;
  const own = players.find(({ name, kind }) => kind === "person" && name.toLowerCase() === player?.toLowerCase());
  const shown = own ?? players[0];
  const others = players.filter((each) => each !== shown).map(({ name }) => name);
  const against = others.slice(0, RACERS_NAMED).map((name, at) => [at ? ", " : " against ", h("bdi", {}, name)]);
  const who = h(
    "span",
    {},
    h("b", {}, own && others.length ? `${ordinal(own.place)} of ${players.length}` : h("bdi", {}, shown.name)),
    against,
    others.length > RACERS_NAMED && ` and ${others.length - RACERS_NAMED} more`,
  );
  const about = h("small", { class: "muted" }, describeRace(result));
  const href = deal ? `/races/${id}${own ? `?seat=${own.seat}` : ""}` : "/leaderboards?board=daily";
  return h("li", {}, h("a", { href }, who, h("div", { class: "outcome" }, outcome(shown), voidMark(result)), about));
}

/** @param {number} count */
function dailyRow(count) {
  const note = h("small", { class: "muted" }, "Its replays are secret until you have played it. See who leads.");
  const about = [h("b", {}, `Today's daily deal: ${counted(count, "game")}`), note];
  return h("li", {}, h("a", { href: "/leaderboards?board=daily" }, about));
}
