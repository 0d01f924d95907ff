// Runs before the rest has loaded, so that the server's answer about this browser is there when a view needs it.

import { loadAccount } from "./net/account.js";

loadAccount().catch(() => {}); // the view asks again, and shows why it fails
