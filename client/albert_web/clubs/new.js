// Founding a club.

import { account, isGuest, publicAddress, randomKey } from "../net/account.js";
import { api, Refusal } from "../net/api.js";
import { useName } from "../net/player.js";
import { h } from "../shell/dom.js";
import { narrowPage } from "../shell/failure.js";
import { form, nameField } from "../shell/forms.js";
import { navigate } from "../shell/router.js";
import { typedField } from "../views/fields.js";
import { stylesLoaded } from "./club.js";
import { clubFields } from "./fields.js";

/** @import { Page } from "../shell/router.js" */

/** @param {Page} page */
export async function open({ signal, setTitle }) {
  setTitle("New club");
  await stylesLoaded();
  const name = isGuest() ? nameField(account.name) : null;
  const [fields, key] = [clubFields({ name: "", open: false, season_nights: 10, best_nights: 6 }), randomKey()];
  const slug = typedField(
    "Address",
    `It follows ${publicAddress("/c/")} and never changes.`,
    { placeholder: "From the name", autocapitalize: "none", spellcheck: "false" },
    (text) => {
      if (!text) return null;
      if (/^[a-z0-9][a-z0-9-]{1,38}[a-z0-9]$/i.test(text)) return text.toLowerCase();
      throw new Refusal("bad_request", "Address: give 3 to 40 letters, digits and dashes, such as friday-night.");
    },
  );
  slug.row.classList.add("wide");
  const submit = async () => {
    const body = { ...fields.read(), slug: slug.read(), key };
    if (name) await useName(name.input.value);
    const club = await api("/api/clubs", { body, signal });
    navigate(`/c/${club.slug}`, { replace: true });
  };
  return narrowPage(
    "New club",
    h("p", { class: "muted" }, "You become its owner, and can change all this later, but for the address."),
    form(submit, name?.row, fields.rows, slug.row, h("button", { class: "primary large" }, "Found the club")),
  );
}
