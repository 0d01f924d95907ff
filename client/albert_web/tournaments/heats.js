// A tournament's races that are under way, which anybody can watch.

import { moveTo, session } from "../net/player.js";
import { attempt } from "../shell/dialog.js";
import { h, refill } from "../shell/dom.js";
import { mayLeave } from "../shell/notices.js";
import { navigate } from "../shell/router.js";

/** @import { RunningHeat } from "../protocol.js" */
/** @import { Following } from "./following.js" */

const SHOWN_AT_FIRST = 4;

/** "north v south", or "north, south, east and 9 more". @param {RunningHeat} heat */
export function racersOf({ names, racers }) {
  const between = racers === 2 ? " v " : ", ";
  return [
    ...names.flatMap((name, at) => [at > 0 && between, h("bdi", {}, name)]),
    racers > names.length && ` and ${racers - names.length} more`,
  ];
}

/** Somebody who has a seat in that race goes back to it. @param {Following} following @param {string} room */
export async function watch({ entry }, room) {
  if (session.room?.code === room) navigate(`/r/${room}`);
  else if (await mayLeave()) await moveTo({ type: "join", code: room, watch: entry.room !== room });
}

/** @param {Following} following */
export function heatsPanel(following) {
  const list = h("ul", { class: "heats" });
  let most = SHOWN_AT_FIRST;
  const showAll = () => {
    most = Number.POSITIVE_INFINITY;
    draw();
  };
  const more = h("button", { class: "link small", onclick: showAll }, "Show more races");
  const element = h("section", { class: "panel stack" }, h("h2", {}, "Racing now"), list, more);
  const row = (/** @type {RunningHeat} */ heat) => {
    const onclick = () => attempt(() => watch(following, heat.room));
    return h(
      "li",
      {},
      h("span", {}, h("b", {}, heat.title), h("small", { class: "muted" }, racersOf(heat))),
      h("button", { onclick, "aria-label": `Watch ${heat.title}: ${heat.names.join(", ")}` }, "Watch"),
    );
  };
  const draw = () => {
    const { heats } = following.tournament;
    const shown = heats.slice(0, most);
    element.hidden = !heats.length;
    more.hidden = heats.length <= most;
    refill(list, shown, () => shown.map(row));
  };
  following.show(draw);
  return element;
}
