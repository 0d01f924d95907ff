// Passing an address on: as a QR code, by copying, or through the phone's own sharing.

import { publicAddress } from "../net/account.js";
import { attempt } from "../shell/dialog.js";
import { h } from "../shell/dom.js";

/** @param {string} address @param {string} what */
export function qrCode(address, what) {
  return h("img", { class: "qr", src: `/api/qr?url=${encodeURIComponent(address)}`, alt: `QR code of ${what}` });
}

/** Says so if an address leads nowhere from any other device. @param {string} address */
export function localWarning(address) {
  const isLocal = /^(.+\.)?localhost$|^127\.[\d.]+$|^\[::1\]$|^0\.0\.0\.0$/.test(new URL(address).hostname);
  const way = ["For other devices, run ", h("code", {}, "king-albert serve"), " and open the address that it prints."];
  return isLocal && h("p", { class: "error small" }, "This address and its QR code work only on this computer. ", way);
}

/** Text in a box with a Copy button. @param {string} label @param {string} text */
export function copyBox(label, text) {
  const box = h("textarea", { readonly: true, rows: Math.ceil(text.length / 24), "aria-label": label }, text);
  const copy = async () => {
    box.focus();
    box.select();
    // Plain http has no `navigator.clipboard`, and the older way works there.
    const isCopied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    button.textContent = isCopied ? "Copied" : "Selected";
    if (isCopied) button.focus();
    setTimeout(() => button.replaceChildren("Copy"), 2000);
  };
  const button = h("button", { type: "button", onclick: copy, "aria-live": "polite" }, "Copy");
  return h("div", { class: "copy" }, box, button);
}

/** @param {string} code */
export function sharePanel(code) {
  const url = publicAddress(`/r/${code}`);
  const showCommand = async () => (await import("./terminal.js")).showTerminalCommand(code);
  const share = () => navigator.share({ title: "Join my solitaire race", url }).catch(() => {});
  return h(
    "section",
    { class: "panel stack share" },
    h("h2", {}, "Invite friends"),
    qrCode(url, "the invite"),
    localWarning(url),
    copyBox("Invite", url),
    "share" in navigator && h("button", { onclick: share }, "Share…"),
    h(
      "p",
      { class: "row apart small" },
      h("a", { href: `/r/${code}/projector`, target: "_blank" }, "Projector view"),
      h("button", { class: "link", onclick: () => attempt(showCommand) }, "Play in a terminal"),
    ),
  );
}
