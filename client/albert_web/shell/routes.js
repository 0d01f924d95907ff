// Every view, by its address. A view is downloaded when it is first opened.

import { loadAccount } from "../net/account.js";
import { Refusal } from "../net/api.js";

/** @import { Route, View } from "./router.js" */

/**
 * @param {RegExp} path
 * @param {() => Promise<View>} module
 * @returns {Route}
 */
export function route(path, module, full = false) {
  return { path, full, load: async () => (await Promise.all([module(), loadAccount()]))[0] };
}

/** @type {Route[]} */
export const ROUTES = [
  route(/^\/lesson$/, () => import("../lesson/view.js"), true),
  route(/^\/leaderboards$/, () => import("../records/leaderboards.js")),
  route(/^\/races$/, () => import("../records/races.js")),
  route(/^\/races\/(\d+)$/, () => import("../records/replay.js")),
  route(/^\/players\/([^/]+)$/, () => import("../records/profile.js")),
  { path: /^/, load: () => Promise.reject(new Refusal("not_found", "There is nothing at that address.")) },
];
