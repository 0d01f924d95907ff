// Making a tournament.

import { account, isGuest, randomKey } from "../net/account.js";
import { Refusal } from "../net/api.js";
import { arrive, session, useName } from "../net/player.js";
import { h } from "../shell/dom.js";
import { narrowPage } from "../shell/failure.js";
import { form, nameField } from "../shell/forms.js";
import { navigate } from "../shell/router.js";
import { switchField } from "../views/fields.js";
import { fieldGroup, startFields, tournamentFields } from "./fields.js";
import { stylesLoaded } from "./styles.js";

/** @import { Page } from "../shell/router.js" */

const MOST_IN_KNOCKOUT = 256;

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("New tournament");
  await stylesLoaded();
  const name = isGuest() ? nameField(account.name) : null;
  const [fields, start, key] = [tournamentFields(), startFields(), randomKey()];
  const listed = switchField("Public", "Anyone on the server can find it. Otherwise they need the invite.", false);
  let made = "";
  session.listen((news) => {
    if (news.type === "tournament") made = news.tournament.code;
  }, signal);
  const submit = async () => {
    const settings = { ...fields.read(), ...start.read(), public: listed.read() };
    if (settings.format === "knockout" && (settings.players ?? 0) > MOST_IN_KNOCKOUT)
      throw new Refusal("bad_request", `A knockout takes at most ${MOST_IN_KNOCKOUT} entrants.`);
    if (name) await useName(name.input.value);
    await arrive();
    await session.ask({ type: "new_tournament", settings, key }, signal);
    navigate(`/t/${made}`, { replace: true });
  };
  return narrowPage(
    "New tournament",
    h("p", { class: "muted" }, "You get an invite to pass on, and can enter too. Once started, it runs without you."),
    form(
      submit,
      name?.row,
      fields.formatRows,
      fieldGroup("The start", start.rows, listed.row),
      fields.raceRows,
      h("button", { class: "primary large" }, "Make the tournament"),
    ),
  );
}
