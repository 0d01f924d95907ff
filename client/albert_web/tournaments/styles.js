// The stylesheets of the views about tournaments.

import { useStyles } from "../shell/dom.js";
import { stylesLoaded as viewStyles } from "../views/styles.js";

const STYLES = ["../records/ranks.css", "tournaments.css"];

/** @param {string[]} more Other files of this folder. */
export const stylesLoaded = (...more) =>
  Promise.all([viewStyles(), ...[...STYLES, ...more].map((file) => useStyles(new URL(file, import.meta.url)))]);
