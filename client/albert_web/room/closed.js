// The invite of a room that has closed leads to its results.

import { api } from "../net/api.js";
import { h } from "../shell/dom.js";
import { messagePage } from "../shell/failure.js";
import { resultsPanel } from "./results.js";

/** @import { RaceResult } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

/** @param {string} code @param {Page} page */
export async function closedPage(code, { signal, setTitle }) {
  /** @type {RaceResult[]} */
  const [last, earlier] = await api(`/api/results?room=${code}&size=2`, { signal });
  setTitle(last ? "Results" : "No such room");
  if (!last)
    return messagePage("No such room", `There is no room ${code} here: check the invite, or ask for a new one.`);
  return h(
    "div",
    { class: "page" },
    h("h1", {}, "This room has closed"),
    resultsPanel(last, signal),
    h(
      "p",
      { class: "row" },
      h("a", { class: "button primary", href: "/" }, "Play"),
      earlier && h("a", { class: "button", href: `/races?room=${code}` }, "All its races"),
    ),
  );
}
