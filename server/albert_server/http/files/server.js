// The two ways to the server: its HTTP API, and a nameless spectator's WebSocket.

import { byId, el } from "./dom.js";

const PROTOCOL = 1;
const LONGEST_WAIT_MS = 10_000;
const SILENCE_MS = 15_000;

/** Rejects with the server's sentence, or with ours if there is no server. */
export async function read(path, query = {}) {
  let response, body;
  try {
    // The origin, unlike a relative address, never holds a user name and password, which fetch refuses.
    response = await fetch(`${location.origin}/api/${path}?${new URLSearchParams(query)}`);
    body = await response.json();
  } catch {
    throw Object.assign(new Error("The server does not answer. Trying again…"), { passing: true });
  }
  if (response.ok) return body;
  throw Object.assign(new Error(body.message), { code: body.code, passing: response.status === 429 });
}

/** Stays connected, and calls `handlers[event.type](event)`. Each new connection starts with `welcome`. */
export class Spectator {
  #handlers;
  #socket;
  #password;
  #failures = 0;
  #heard = false;
  #watchdog;
  #followsLobby = false;

  constructor(handlers) {
    this.#handlers = handlers;
    this.#connect();
  }

  send(type, fields = {}) {
    if (type === "follow_lobby") this.#followsLobby = fields.on;
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ type, ...fields }));
  }

  /** Hang up for good. */
  close() {
    clearInterval(this.#watchdog);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    showStatus("");
  }

  #connect() {
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}`);
    this.#socket.onopen = () => this.send("hello", { protocol: PROTOCOL, password: this.#password });
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => this.reconnect();
    this.#watchdog = setInterval(() => this.#checkPulse(), SILENCE_MS);
  }

  reconnect() {
    this.close();
    showStatus("Reconnecting");
    // Jittered, so that a hall of phones does not come back in step.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    setTimeout(() => this.#connect(), wait);
  }

  /** A script sees no pings, and a socket can look open long after a phone has slept. So ask for what we have. */
  #checkPulse() {
    if (!this.#heard) return this.reconnect();
    this.#heard = false;
    this.send("follow_lobby", { on: this.#followsLobby });
  }

  async #hear(event) {
    this.#heard = true;
    if (event.type === "welcome") {
      this.#failures = 0;
      showStatus("Live");
    } else if (event.type === "bye" && ["password_required", "wrong_password"].includes(event.code)) {
      this.close();
      this.#password = await askForPassword();
      return this.#connect();
    }
    this.#handlers[event.type]?.(event);
  }
}

function showStatus(status) {
  byId("connection").textContent = status;
  byId("connection").className = status.toLowerCase();
}

/** Not every browser gives a WebSocket the password that opened the page. */
function askForPassword() {
  const field = el("input", { type: "password", required: "", maxlength: 200, autocomplete: "current-password" });
  const label = el("label", {}, "To follow races live, give this server’s password.", field);
  const dialog = el("dialog", {}, el("form", { method: "dialog" }, label, el("button", { class: "primary" }, "Watch")));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(field.value);
    };
  });
}
