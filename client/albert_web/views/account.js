// My name, and the devices that it is on.

import { account, publicAddress } from "../net/account.js";
import { api } from "../net/api.js";
import { steadyTime } from "../net/connection.js";
import { useName } from "../net/player.js";
import { copyBox, localWarning, qrCode } from "../room/share.js";
import { quoted } from "../room/terminal.js";
import { attempt, confirmed, showDialog, toast } from "../shell/dialog.js";
import { every, h, refill, setText } from "../shell/dom.js";
import { form, nameField } from "../shell/forms.js";
import { reopen } from "../shell/router.js";
import { clockText } from "../shell/words.js";
import { stylesLoaded } from "./styles.js";

/** @import { Device, LinkCode } from "../protocol.js" */
/** @import { Page } from "../shell/router.js" */

const LOOK_EVERY_MS = 3000;

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("My name and devices");
  const { input, row } = nameField(account.name);
  const save = async () => {
    await useName(input.value);
    toast(`You are ${account.name}.`);
    reopen();
  };
  const [devices] = await Promise.all([account.name && devicesPanel(signal), stylesLoaded()]);
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "My name and devices"),
    h(
      "section",
      { class: "panel" },
      form(save, row, h("button", { class: "primary" }, account.name ? "Change my name" : "Take this name")),
    ),
    devices,
    h("a", { href: "/link" }, "Use a name that I have on another device"),
  );
}

/** @param {AbortSignal} signal */
async function devicesPanel(signal) {
  const list = h("ul", { class: "devices" });
  /** @returns {Promise<Device[]>} */
  const load = async () => {
    /** @type {Device[]} */
    const devices = await api("/api/devices", { signal });
    refill(list, devices, () => devices.map((device) => deviceRow(device, devices.length > 1, load)));
    return devices;
  };
  await load();
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Devices"),
    h(
      "p",
      { class: "muted small" },
      "There is no password: your name lives on these. With a second one, losing the first costs nothing.",
    ),
    list,
    h("button", { onclick: () => attempt(() => offerLink(load)) }, "Link another device"),
  );
}

/** @param {Device} device @param {boolean} isSpare @param {() => Promise<unknown>} reload */
function deviceRow({ id, label, last_seen_at, current }, isSpare, reload) {
  const revoke = async () => {
    const question = current ? "Sign this device out?" : `Sign out ${label}?`;
    if (!(await confirmed(question, "Sign out", "It can use your name again only with a new link."))) return;
    await api(`/api/devices/${id}`, { method: "DELETE" });
    if (current) location.assign("/");
    else await reload();
  };
  const seen =
    last_seen_at && `Last used ${new Date(last_seen_at).toLocaleDateString(undefined, { dateStyle: "medium" })}`;
  return h(
    "li",
    { class: "row apart" },
    h("div", {}, h("b", {}, label), h("p", { class: "muted small" }, current ? "This device" : seen)),
    isSpare &&
      h(
        "button",
        {
          class: "danger",
          "aria-label": `Sign out ${current ? "this device" : label}`,
          onclick: () => attempt(revoke),
        },
        "Sign out",
      ),
  );
}

/** @param {() => Promise<Device[]>} loadDevices */
async function offerLink(loadDevices) {
  const known = (await loadDevices()).map(({ id }) => id);
  /** @type {LinkCode} */
  const { code, seconds } = await api("/api/links", { body: {} });
  const endsAt = steadyTime() + seconds * 1000;
  const address = publicAddress(`/link#${code}`);
  const left = h("p", { class: "muted small" });
  const dialog = showDialog(
    "Link another device",
    h(
      "p",
      {},
      `Scan this there, or open ${publicAddress("/link")} and type the code. Whoever has it can use your name.`,
    ),
    qrCode(address, "the link"),
    localWarning(address),
    h("p", { class: "link-code" }, code.replace(/^.{4}/, "$& ")),
    left,
    copyBox("Link", address),
    h("p", { class: "small" }, "For the console:"),
    copyBox("Command", `king-albert account link ${code} --server ${quoted(publicAddress(""))}`),
  );
  dialog.classList.add("linking");
  /** @type {HTMLElement} */ (dialog.querySelector(".close")).focus();
  const shown = new AbortController();
  dialog.addEventListener("close", () => shown.abort());
  every(500, shown.signal, () => {
    setText(left, `It works once, for ${clockText(endsAt - steadyTime())} more.`);
    if (steadyTime() < endsAt) return;
    dialog.close();
    toast("The code has run out: ask for a new one.");
  });
  every(LOOK_EVERY_MS, shown.signal, async () => {
    const added = (await loadDevices().catch(() => [])).find(({ id }) => !known.includes(id));
    if (!added) return;
    dialog.close();
    toast(`${added.label} is linked.`, "good");
  });
}
