// Going to a room or a tournament by what is typed or pasted.

import { Refusal } from "../net/api.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { navigate } from "../shell/router.js";

/** No room's code has this many characters. */
const TOURNAMENT_CODE = 8;

/** A box for a room's or a tournament's code, or for a whole invite. */
export function codeForm() {
  const attributes = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" };
  const input = h("input", { ...attributes, "aria-label": "Room code or invite", placeholder: "Room code or invite" });
  const go = () => {
    const text = input.value.trim();
    const [, server, path] = /^(https?:\/\/[^\s/]+)(\/[rtc]\/[\w-]+\/?(?:\?invite=\w+)?)$/i.exec(text) ?? [];
    if (server) return server === location.origin ? navigate(path) : location.assign(server + path);
    const [, code] = /^([a-z0-9]{1,16})\/?$/i.exec(text) ?? [];
    if (!code) throw new Refusal("bad_request", "Type a room's code, such as ACF234, or paste its invite.");
    navigate(`/${code.length === TOURNAMENT_CODE ? "t" : "r"}/${code.toUpperCase()}`);
  };
  return form(go, h("div", { class: "copy" }, input, h("button", {}, "Go")));
}
