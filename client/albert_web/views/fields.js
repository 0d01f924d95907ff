// The parts of a settings form. Each has its `row`, and `read`, which throws a refusal if what was typed will not do.

import { Refusal } from "../net/api.js";
import { h } from "../shell/dom.js";
import { difficultyName } from "../shell/words.js";

/** @import { Value } from "../shell/dom.js" */

/** @type {("easy" | "medium" | "hard" | "any")[]} */
export const DIFFICULTIES = ["easy", "medium", "hard", "any"];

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

/** @param {string} value */
export function difficultyField(value) {
  const note = "Easy, medium and hard deals are proved winnable. A plain shuffle may not be.";
  return choiceField(
    "Difficulty",
    note,
    value,
    DIFFICULTIES.map((each) => [each, difficultyName(each)]),
  );
}

/** @param {string} text */
export function dealNumber(text) {
  const number = text.replace(/^0+/, "");
  if (/^\d{1,20}$/.test(number)) return number;
  throw new Refusal("bad_request", "A deal's number is a whole number from 1, of at most 20 digits.");
}

export function dealField() {
  const attributes = { placeholder: "A fresh one", inputmode: "numeric" };
  return typedField("Deal number", "A race on a chosen deal is never rated.", attributes, (text) =>
    text ? dealNumber(text) : null,
  );
}
