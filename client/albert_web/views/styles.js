// The stylesheet that the views of this folder share.

import { useStyles } from "../shell/dom.js";

export const stylesLoaded = () => useStyles(new URL("views.css", import.meta.url));
