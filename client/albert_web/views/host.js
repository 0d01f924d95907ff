// Opening a room.

import { account, isGuest } from "../net/account.js";
import { useName } from "../net/player.js";
import { loadInside } from "../room/view.js";
import { h } from "../shell/dom.js";
import { narrowPage } from "../shell/failure.js";
import { form, nameField } from "../shell/forms.js";
import { settings as own } from "../shell/settings.js";
import { openRoom } from "./play.js";
import { settingsFields, USUAL_SETTINGS } from "./room-settings.js";
import { stylesLoaded } from "./styles.js";

/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ query, signal, setTitle }) {
  setTitle("Host a room");
  await stylesLoaded();
  loadInside().catch(() => {});
  const name = isGuest() ? nameField(account.name) : null;
  /** @type {Partial<import("../protocol.js").RoomSettings>} */
  const preset = { public: query.has("public"), ...(!own.hasPlayed && { difficulty: "gentle" }) };
  const { rows, read } = settingsFields({ ...USUAL_SETTINGS, ...preset });
  const submit = async () => {
    const settings = { ...preset, ...read() };
    if (name) await useName(name.input.value);
    await openRoom({ type: "host", settings }, signal);
  };
  return narrowPage(
    "Host a room",
    h("p", { class: "muted" }, "You get an invite to pass on, and can add bots or change all this later."),
    form(submit, name?.row, rows, h("button", { class: "primary large" }, "Open the room")),
  );
}
