// How this browser looks, sounds and plays.

import { account } from "../net/account.js";
import { profilePath } from "../records/labels.js";
import { h } from "../shell/dom.js";
import { changeSetting, settings } from "../shell/settings.js";
import { choiceField, switchField } from "./fields.js";
import { keysForm } from "./keys.js";
import { stylesLoaded } from "./styles.js";

/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ setTitle }) {
  setTitle("Settings");
  await stylesLoaded();
  const theme = choiceField("Theme", "", settings.theme, [
    ["auto", "As the device"],
    ["light", "Light"],
    ["dark", "Dark"],
  ]);
  const sound = switchField("Sound", "Cards, the countdown, and a warning with a minute left.", settings.sound);
  const autoplay = switchField(
    "Autoplay",
    "After each move, cards that no column can need go home.",
    settings.autoplay,
  );
  const onchange = () => {
    changeSetting("theme", theme.read());
    changeSetting("sound", sound.read());
    changeSetting("autoplay", autoplay.read());
  };
  const { name } = account;
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "Settings"),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, name ? h("bdi", {}, name) : "You have no name here yet"),
      h(
        "p",
        { class: "row even" },
        h("a", { class: "button", href: "/account" }, name ? "My name and devices" : "Choose a name"),
        name && h("a", { class: "button", href: profilePath(name) }, "My profile"),
      ),
    ),
    h("section", { class: "panel stack", onchange }, theme.row, sound.row, autoplay.row),
    h("details", { class: "panel" }, h("summary", {}, "Keys"), keysForm()),
    h(
      "p",
      { class: "muted small" },
      "To install the game, choose Add to Home Screen or Install in your browser's menu.",
    ),
  );
}
