// The commands that bring a console into a room.

import { account, publicAddress } from "../net/account.js";
import { showDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { copyBox } from "./share.js";

/** A word as a shell must be given it: an IPv6 address has brackets. @param {string} word */
export function quoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {string} code @param {"r" | "t"} kind A room's, or a tournament's. */
export function showTerminalCommand(code, kind = "r") {
  const join = `join ${quoted(publicAddress(`/${kind}/${code}`))}`;
  const source = account.source_url;
  showDialog(
    "Play in a terminal",
    h("p", {}, "The console client races in the same rooms. If you have it:"),
    copyBox("Command", `king-albert ${join}`),
    source
      ? [
          h("p", {}, "If not, this fetches it and joins. It needs git, and Python 3.11 or later."),
          copyBox(
            "Command that fetches it",
            `git clone ${quoted(source)} king-albert && king-albert/scripts/play ${join}`,
          ),
        ]
      : h("p", { class: "muted" }, "If not, ask whoever runs this server where to get it."),
  );
}
