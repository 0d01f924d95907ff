// What can be done about one member of a room.

import { session } from "../net/player.js";
import { profilePath } from "../records/labels.js";
import { confirmed, showMenu } from "../shell/dialog.js";
import { navigate } from "../shell/router.js";
import { BOTS, capital } from "../shell/words.js";
import { ignored } from "./chat.js";

/** @import { Member } from "../protocol.js" */

/** @param {Member} member @param {() => void} onIgnore */
export function showChoicesAbout({ id, name, kind, muted }, onIgnore) {
  const isPerson = kind === "person";
  const isOther = id !== session.welcome?.id;
  const isSeated = session.room?.members.some((member) => member.id === id);
  const ignore = () => {
    if (!ignored.delete(id)) ignored.add(id);
    onIgnore();
  };
  const kick = async () => {
    if (isPerson && !(await confirmed(`Kick ${name}?`, "Kick", "They cannot come back to this room."))) return;
    await session.ask({ type: "kick", member: id });
  };
  const challenge = async () => (await import("../duels/challenge.js")).showChallenge(name);
  /** @param {string} power */
  const may = (power) => isPerson && isOther && session.may(power);
  showMenu(name, [
    isPerson && { label: "Profile", run: () => navigate(profilePath(name)) },
    isPerson && isOther && { label: "Challenge", note: "to a duel", run: challenge },
    isPerson &&
      isOther && { label: ignored.has(id) ? "Show their chat" : "Hide their chat", note: "for you only", run: ignore },
    may("mute") && {
      label: muted ? "Unmute" : "Mute",
      note: "for everyone",
      run: () => session.ask({ type: "mute", member: id, muted: !muted }),
    },
    may("hand_over") && isSeated && { label: "Make host", run: () => session.ask({ type: "hand_over", member: id }) },
    isOther && session.may("kick") && { label: isPerson ? "Kick" : "Remove", run: kick },
  ]);
}

export function showBots() {
  const choices = BOTS.map(({ level, note }) => ({
    label: capital(level),
    note,
    run: () => session.ask({ type: "add_bot", level }),
  }));
  showMenu("Which bot?", choices);
}
