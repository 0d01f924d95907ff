// The first page: a race against a bot in one tap, and every other way to play.

import { account, loadSuggestion } from "../net/account.js";
import { player, session } from "../net/player.js";
import { profilePath } from "../records/labels.js";
import { loadInside } from "../room/view.js";
import { h, refill, setText } from "../shell/dom.js";
import { fan } from "../shell/fan.js";
import { icon } from "../shell/icons.js";
import { settings } from "../shell/settings.js";
import { dealName } from "../shell/words.js";
import { codeForm } from "./code-form.js";
import { openRooms } from "./rooms.js";
import { stylesLoaded } from "./styles.js";

/** @import { IconName } from "../shell/icons.js" */
/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ signal }) {
  await stylesLoaded();
  const [held, tiles] = [h("div", { class: "stack held" }), h("nav", { class: "tiles", "aria-label": "Ways to play" })];
  const draw = () => {
    const races = player.heldSeats.filter((seat) => !seat.paused);
    const practice = player.heldSeats.findLast((seat) => seat.paused);
    refill(held, races, () =>
      races.map(({ code, title }) =>
        tile("clock", "Back to your race", `${title}: your seat is waiting`, `/r/${code}`),
      ),
    );
    const isAwaited = Boolean(session.lobby?.seeking) && !session.room?.seeking;
    const isSprinterWaiting = Boolean(session.lobby?.seeking_sprint) && !session.room?.seeking;
    refill(tiles, [practice, isAwaited, isSprinterWaiting], () => [
      tile("people", "Host a room", "Invite friends to race", "/host"),
      tile("bolt", "Quick match", isAwaited ? "Someone is waiting now" : "Race whoever comes next", "/play/quick"),
      tile("flag", "Sprint", "Two minutes, against a bot", "/play/bot?sprint=1"),
      tile(
        "bolt",
        "Quick sprint",
        isSprinterWaiting ? "Someone is waiting now" : "Two minutes, against a person",
        "/play/quick?sprint=1",
      ),
      tile("cup", "Tournaments", "Series, knockouts and arenas", "/tournaments"),
      tile("flag", "Duel", "Challenge someone online", "/lobby"),
      tile("calendar", "Daily deal", "One deal for all, one attempt", "/daily"),
      tile("find", "Puzzles", "Find the move that wins", "/puzzles"),
      practice
        ? tile("hint", "Practice", "Carry on with your game", `/r/${practice.code}`)
        : tile("hint", "Practice", "No hurry, and hints", "/play/practice"),
      tile("sliders", "Custom game", "Stronger bots, harder deals", "/custom"),
    ]);
  };
  session.listen(draw, signal);
  draw();
  // So that the one tap waits for nothing but the deal.
  setTimeout(() => Promise.all([import("./play.js"), loadInside()]).catch(() => {}), 100);
  const next = h("p", { class: "muted small next" });
  loadSuggestion(signal).then(({ bot, difficulty }) => setText(next, `Against the ${bot} · ${dealName(difficulty)}`));
  const isNewcomer = !settings.lessonSeen && !settings.hasPlayed;
  return h(
    "div",
    { class: "page home" },
    held,
    h(
      "header",
      { class: "panel felt hero" },
      fan(),
      h("h1", {}, "Solitaire, as a race"),
      h("p", {}, "Same deal, same start, every card face up. The first one home wins."),
      h("a", { class: "button primary large", href: "/play/bot" }, "Race a bot"),
      next,
      isNewcomer && h("a", { class: "small", href: "/lesson" }, "New? Learn it in two minutes"),
    ),
    tiles,
    h("section", { class: "panel stack" }, h("h2", {}, "Join a room"), codeForm(), openRooms(signal, { most: 4 })),
    h(
      "nav",
      { class: "tiles records", "aria-label": "More" },
      tile("people", "Clubs", "Regular nights, and seasons", "/clubs"),
      tile("cup", "Leaderboards", "Ratings, wins and best times", "/leaderboards"),
      tile("clock", "Past races", "Replays, and ghosts to race", "/races"),
      tile("book", "Lesson", "Learn the game in two minutes", "/lesson"),
      account.name && tile("check", "My profile", "Rating and streaks", profilePath(account.name)),
      tile("sliders", "Settings", "Name, devices, sound, theme", "/settings"),
    ),
  );
}

/** @param {IconName} picture @param {string} title @param {string} note @param {string} href */
function tile(picture, title, note, href) {
  return h("a", { class: "panel tile", href }, icon(picture), h("b", {}, title), h("small", { class: "muted" }, note));
}
