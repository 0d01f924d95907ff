// The form in which a player chooses other keys for the table.

import { DEFAULT_KEYS, keysIn, PILE_KEYS, useKeys } from "../gestures/keymap.js";
import { Refusal } from "../net/api.js";
import { toast } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { reopen } from "../shell/router.js";
import { changeSetting, settings } from "../shell/settings.js";
import { counted } from "../shell/words.js";
import { typedField } from "./fields.js";

/** @type {Record<string, string>} */
const LABELS = {
  columns: "Columns",
  reserve: "Reserve",
  foundations: "Foundations",
  one_card: "One card to a column",
  home: "Send home",
  undo: "Undo",
  redo: "Redo",
  find: "Find",
  chat: "Chat",
  restart: "Restart",
  resign: "Resign",
  hint: "Hint",
  outlook: "Can it be won?",
  rewind: "Go back to a win",
  pause: "Pause",
};
/** The console's, but for those that a browser keeps for itself. */
const NAMED_KEY = /^(space|backspace|delete|insert|home|end|pageup|pagedown|f[2-9]|f10|ctrl\+[abd-gklopr-suvx-z])$/;

export function keysForm() {
  const fields = Object.entries({ ...DEFAULT_KEYS, ...settings.keys }).map(([name, value]) => {
    const attributes = { value, autocapitalize: "none", spellcheck: "false" };
    return { name, ...typedField(LABELS[name], "", attributes, (text) => readKeys(name, text)) };
  });
  /** @param {Record<string, string>} changes */
  const keep = (changes) => {
    changeSetting("keys", changes);
    useKeys(changes);
    toast("Your keys are saved.");
  };
  const save = () => {
    const chosen = fields.map(({ name, read }) => [name, read()]);
    forbidClashes(chosen.filter(([name, value]) => name !== "one_card" || value !== DEFAULT_KEYS[name]));
    keep(Object.fromEntries(chosen.filter(([name, value]) => value !== DEFAULT_KEYS[name])));
  };
  const reset = () => {
    keep({});
    reopen();
  };
  return form(
    save,
    h(
      "p",
      { class: "muted small" },
      "Piles take a character each. The others take one, or a name such as space, f2 or ctrl+r.",
    ),
    fields.map(({ row }) => row),
    h(
      "div",
      { class: "row even" },
      h("button", { class: "primary" }, "Save keys"),
      h("button", { type: "button", onclick: reset }, "The usual keys"),
    ),
  );
}

/** @param {string} name @param {string} text */
function readKeys(name, text) {
  const plain = text.normalize("NFC").toLowerCase().replace(/\s/g, "");
  if (!(name in PILE_KEYS) && NAMED_KEY.test(plain)) return plain;
  const wanted = keysIn(name, DEFAULT_KEYS[name]).length;
  if ([...plain].length !== wanted) {
    throw new Refusal("bad_request", `${LABELS[name]}: give ${counted(wanted, "key")}, such as ${DEFAULT_KEYS[name]}.`);
  }
  if (plain.includes("?"))
    throw new Refusal("bad_request", `${LABELS[name]}: ? always shows the help, so choose another key.`);
  return plain;
}

/** @param {string[][]} chosen A name and its keys. */
function forbidClashes(chosen) {
  /** @type {Map<string, string>} */
  const uses = new Map();
  for (const [name, value] of chosen) {
    for (const key of keysIn(name, value)) {
      const taken = uses.get(key);
      if (taken === name) throw new Refusal("bad_request", `${LABELS[name]}: ${key} is there twice.`);
      if (taken)
        throw new Refusal("bad_request", `${key} is a key for both ${LABELS[taken]} and ${LABELS[name]}: change one.`);
      uses.set(key, name);
    }
  }
}
