// The form in which a club is made or changed.

import { Refusal } from "../net/api.js";
import { textField } from "../shell/forms.js";
import { numberField } from "../tournaments/fields.js";
import { switchField } from "../views/fields.js";

const MOST_NIGHTS = 60;

/** @param {{ name: string, open: boolean, season_nights: number, best_nights: number }} before */
export function clubFields(before) {
  const name = textField("The club's name", { value: before.name, maxlength: 40 });
  const open = switchField(
    "Open",
    "It is listed, and anybody may read and join it. Otherwise it takes an invite.",
    before.open,
  );
  const nights = numberField("Nights in a season", "A season ends by itself after so many.", before.season_nights, [
    1,
    MOST_NIGHTS,
  ]);
  const best = numberField(
    "Best nights that count",
    "So that missing one costs nobody the season.",
    before.best_nights,
    [1, MOST_NIGHTS],
  );
  const read = () => {
    if (!name.input.value.trim()) throw new Refusal("bad_request", "Give the club a name.");
    return { name: name.input.value.trim(), open: open.read(), season_nights: nights.read(), best_nights: best.read() };
  };
  return { rows: [name.row, open.row, nights.row, best.row], read };
}
