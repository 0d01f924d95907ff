// The parts of a settings form. Each has its `row`, and `read`, which throws a refusal if what was typed will not do.

import { Refusal } from "../net/api.js";
import { h } from "../shell/dom.js";
import { difficultyName } from "../shell/words.js";

/** @import { Value } from "../shell/dom.js" */

/** @type {("gentle" | "easy" | "medium" | "hard" | "any")[]} */
export const DIFFICULTIES = ["gentle", "easy", "medium", "hard", "any"];

const FIRST_LARGE_DEAL = 32_000;

let lastId = 0;

/** @param {string} label @param {string} note @param {HTMLElement} control @param {string} look */
function labelled(label, note, control, look) {
  lastId += 1;
  control.id = `field-${lastId}`;
  const remark = note ? h("small", { id: `note-${lastId}`, class: "muted" }, note) : null;
  if (remark) control.setAttribute("aria-describedby", remark.id);
  return h("div", { class: look }, h("label", { for: control.id }, label), control, remark);
}

/** @param {string} label @param {string} note @param {boolean} checked */
export function switchField(label, note, checked) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  return { row: labelled(label, note, input, "setting"), read: () => input.checked };
}

/** @param {string} label @param {string} note @param {string} value @param {[string, string][]} options */
export function selectField(label, note, value, options) {
  const select = h(
    "select",
    {},
    options.map(([each, text]) => h("option", { value: each, selected: each === value }, text)),
  );
  return { row: labelled(label, note, select, "setting"), read: () => select.value };
}

/**
 * @template T
 * @param {string} label @param {string} note @param {Record<string, Value>} attributes @param {(text: string) => T} parse
 */
export function typedField(label, note, attributes, parse) {
  const input = h("input", { autocomplete: "off", ...attributes });
  return { row: labelled(label, note, input, "setting"), read: () => parse(input.value.trim()) };
}

/**
 * A few choices side by side.
 * @template {string} T
 * @param {string} label @param {string} note @param {string} value @param {[T, string][]} options
 */
export function choiceField(label, note, value, options) {
  lastId += 1;
  const inputs = options.map(([each]) =>
    h("input", { type: "radio", name: `choice-${lastId}`, checked: each === value }),
  );
  const choices = h(
    "div",
    {},
    inputs.map((input, at) => h("label", {}, input, options[at][1])),
  );
  const row = h(
    "fieldset",
    { class: "choices" },
    h("legend", {}, label),
    choices,
    note && h("small", { class: "muted" }, note),
  );
  return { row, read: () => options[inputs.findIndex((input) => input.checked)]?.[0] ?? /** @type {T} */ (value) };
}

/** The difficulty, which is not asked while a sprint is chosen. @param {string} value @param {boolean} isSprint */
export function lengthFields(value, isSprint) {
  const length = choiceField(
    "Length",
    "A sprint starts part of the way to a win, and takes about two minutes.",
    `${isSprint}`,
    [
      ["false", "Whole deal"],
      ["true", "Sprint"],
    ],
  );
  const difficulty = choiceField(
    "Difficulty",
    "Gentle deals forgive most mistakes. All are proved winnable, but for a plain shuffle.",
    value,
    DIFFICULTIES.map((each) => [each, difficultyName(each)]),
  );
  const sprint = { row: length.row, read: () => length.read() === "true" };
  const follow = () => difficulty.row.toggleAttribute("hidden", sprint.read());
  sprint.row.addEventListener("change", follow);
  follow();
  return { sprint, difficulty };
}

/** @param {boolean} checked */
export const assistField = (checked) =>
  switchField("Assist", "Warns as soon as a game is lost, and goes back. Unrated, and no best time.", checked);

/** As people type it: `#00617`, `12,345`, or `ms617` from PySolFC. @param {string} text */
export function dealNumber(text) {
  const [, ms, digits = ""] = /^#? *(ms)?(\d+|\d{1,3}(?:,\d{3})+)$/i.exec(text.trim()) ?? [];
  const number = digits.replaceAll(",", "").replace(/^0+/, "");
  if (ms && Number(number) >= FIRST_LARGE_DEAL)
    throw new Refusal("bad_request", `From ${FIRST_LARGE_DEAL} on, an ms number is another shuffle: leave out the ms.`);
  if (/^\d{1,20}$/.test(number)) return number;
  throw new Refusal("bad_request", "A deal's number is a whole number from 1, of at most 20 digits.");
}

export function dealField() {
  const attributes = { placeholder: "A fresh one", inputmode: "numeric" };
  return typedField("Deal number", "A race on a chosen deal is never rated.", attributes, (text) =>
    text ? dealNumber(text) : null,
  );
}
