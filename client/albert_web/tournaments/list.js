// The public tournaments, and the reader's own.

import { api } from "../net/api.js";
import { every, h, refill } from "../shell/dom.js";
import { capital, counted } from "../shell/words.js";
import { stylesLoaded } from "./styles.js";
import { momentText, stateInWords } from "./words.js";

/** @import { ListedTournament } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

const REFRESH_MS = 10_000;
const GROUPS = { running: "Under way", open: "Coming up", ended: "Ended" };

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("Tournaments");
  const groups = h("div", { class: "stack" });
  const load = async () => {
    /** @type {ListedTournament[]} */
    const listed = await api("/api/tournaments", { signal });
    refill(groups, listed, () => (listed.length ? grouped(listed) : nothingYet()));
  };
  await Promise.all([load(), stylesLoaded()]);
  setTimeout(() => every(REFRESH_MS, signal, () => document.hidden || load().catch(() => {})), REFRESH_MS);
  return h(
    "div",
    { class: "page lobby" },
    h(
      "header",
      { class: "row apart" },
      h("h1", {}, "Tournaments"),
      h("a", { class: "button primary", href: "/tournaments/new" }, "New tournament"),
    ),
    groups,
  );
}

/** @param {ListedTournament[]} listed */
function grouped(listed) {
  return Object.entries(GROUPS).map(([state, title]) => {
    const some = listed.filter((each) => each.state === state);
    return some.length > 0 && h("section", { class: "panel stack" }, h("h2", {}, title), tournamentList(some));
  });
}

function nothingYet() {
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "None just now"),
    h(
      "p",
      {},
      "Make one and pass its invite on. It calls everybody to their races, keeps the table and ends with a podium.",
    ),
  );
}

/** @param {ListedTournament[]} listed */
export function tournamentList(listed) {
  const row = (/** @type {ListedTournament} */ each) => {
    const facts = [
      capital(each.format),
      counted(each.entrants, "entrant"),
      each.starts_at && momentText(each.starts_at),
    ];
    return h(
      "li",
      {},
      h(
        "a",
        { href: `/t/${each.code}` },
        h("b", {}, h("bdi", {}, each.name)),
        h("span", { class: each.state === "ended" ? "badge" : "badge good" }, stateInWords(each)),
        h("small", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
    );
  };
  return h("ul", { class: "rooms" }, listed.map(row));
}
