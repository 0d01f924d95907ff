// Building the page. A string child always becomes a text node, so names and chat stay text.

export const byId = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function show(id, ...children) {
  byId(id).replaceChildren(...present(children));
}

/** Say something across the top of the page, or take it away with null. */
export function notify(message) {
  byId("notice").hidden = !message;
  byId("notice").textContent = message;
}

/** Isolated, so that a name in a right-to-left script does not reorder what stands around it. */
export const name = (text) => el("bdi", { class: "name", title: text }, text);

export const note = (text) => el("p", { class: "note" }, text);

export const badge = (text, kind = "") => el("span", { class: `badge ${kind}` }, text);

/** Columns are [heading, class, cell]. The last is a function from a row to its contents. */
export function table(columns, rows) {
  const headings = columns.map(([heading, kind]) => el("th", { class: kind, scope: "col" }, heading));
  const cells = (row) => columns.map(([, kind, cell]) => el("td", { class: kind }, cell(row)));
  const body = rows.map((row) => el("tr", {}, cells(row)));
  return el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, body));
}

/** A row of buttons with the first pressed. `labels` maps each value to its text. */
export function choice(labels, onChange) {
  const buttons = Object.entries(labels).map(([value, label], at) => {
    const button = el("button", { "aria-pressed": at === 0 }, label);
    button.onclick = () => {
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      onChange(value);
    };
    return button;
  });
  return el("div", { class: "choice", role: "group" }, buttons);
}

/** Show the `king-albert` command that a visitor should run. */
export function showCommand(words) {
  const password = document.body.dataset.password === "yes" ? " --password PASSWORD" : "";
  // Each word is a box of its own, or a narrow screen would break the line after an option's dashes.
  const boxes = `${words}${password}`.split(" ").flatMap((word) => [" ", el("span", {}, word)]);
  const code = el("code", {}, "king-albert", boxes);
  const button = el("button", {}, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected"; // plain HTTP has no clipboard
    }
  };
  const hint = note("In a checkout of King Albert Race, scripts/play stands for king-albert.");
  show("command", el("div", { class: "command" }, code, button), hint);
}

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    // The Content-Security-Policy forbids a style attribute, but not setting a variable.
    if (key.startsWith("--")) node.style.setProperty(key, value);
    else node.setAttribute(key, value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat().filter((child) => child !== null && child !== false);
