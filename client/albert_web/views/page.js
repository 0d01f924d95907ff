// What the views of this folder share.

import { Refusal } from "../net/api.js";
import { h, useStyles } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { navigate } from "../shell/router.js";

export const stylesLoaded = () => useStyles(new URL("views.css", import.meta.url));

/** A box for a room's code, or for a whole invite. */
export function codeForm() {
  const attributes = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" };
  const input = h("input", { ...attributes, "aria-label": "Room code or invite", placeholder: "Room code or invite" });
  const go = () => {
    const [, server, code] = /^(?:(https?:\/\/[^\s/]+)\/r\/)?([a-z0-9]{1,16})\/?$/i.exec(input.value.trim()) ?? [];
    if (!code) throw new Refusal("bad_request", "Type a room's code, such as ACF234, or paste its invite.");
    if (server && server !== location.origin) location.assign(`${server}/r/${code}`);
    else navigate(`/r/${code.toUpperCase()}`);
  };
  return form(go, h("div", { class: "copy" }, input, h("button", {}, "Go")));
}
