// Who this browser is on the server. Its secret is in a cookie that no script can read.

import { api } from "./api.js";

/** @type {import("../protocol.js").Visitor} */
export const account = { id: null, name: null, source_url: null, public_url: null };

/** @type {Promise<void> | null} */
let loading = null;

/** Fill in `account`, once. A failure is tried again by the next call. */
export function loadAccount() {
  loading ??= askAbout("/api/session").catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

/** Whether the player has yet to choose a name: they have none, or the one that was made up for a first game. */
export const isGuest = () => /^Guest \d+$/.test(account.name ?? "Guest 0");

/** @param {string} name */
export const claimName = (name) => askAbout("/api/session", { name });

/** @param {string} code */
export const linkDevice = (code) => askAbout("/api/session/link", { code });

/** @param {string} password */
export const givePassword = (password) => askAbout("/api/session/password", { password });

/**
 * @param {string} path
 * @param {object} [body]
 */
async function askAbout(path, body) {
  Object.assign(account, await api(path, { body }));
}

/**
 * An address on this server that works on other people's devices too.
 * @param {string} path
 */
export function publicAddress(path) {
  return (account.public_url ?? location.origin) + path;
}
