// How an ended race came out.

import { badge, el, name, table } from "./dom.js";
import { outcome } from "./words.js";

/** A seat keeps its colour in the lanes, the chart and the standings. The golden angle keeps neighbours apart. */
export const hueOf = (seat) => (160 + seat * 137.5) % 360;

export const place = (n) => el("span", { class: `place place-${n}` }, n);

export function standings(result) {
  const columns = [
    ["#", "rank", (each) => place(each.place)],
    ["Racer", "who", racer],
    ["Result", "number", outcome],
    ["Moves", "number minor", (each) => each.moves],
  ];
  if (result.rated) columns.push(["Rating", "number", (each) => each.rating && ratingChange(each.rating)]);
  return table(columns, result.players);
}

function racer(standing) {
  return [
    el("span", { class: "swatch", "--hue": hueOf(standing.seat) }),
    standing.too_fast && badge("too fast", "warning"),
    name(standing.name),
  ];
}

function ratingChange({ before, after }) {
  const gained = after >= before;
  return [
    el("span", { class: "minor" }, after),
    el("small", { class: gained ? "gain" : "loss" }, ` ${gained ? "+" : "−"}${Math.abs(after - before)}`),
  ];
}
