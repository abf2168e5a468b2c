// Describing elements as plain data, which render.js puts on the page. A string is always text, never markup.

/** `on...` attributes are listeners, `style` is an object of properties, and false or null children are left out. */
export function el(tag, attributes = {}, ...children) {
  const classes = [attributes.class].flat(Infinity).filter(Boolean).join(" ") || null;
  const shown = children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
  return { tag, attributes: { ...attributes, class: classes }, children: shown };
}

/** With no `action` it is greyed out but keeps the focus. `data-key` tells it from its neighbours when they move. */
export function button(label, action, attributes = {}) {
  const state = action ? { onclick: () => action() } : { "aria-disabled": true };
  const key = typeof label === "string" ? label : null;
  return el("button", { type: "button", "data-key": key, ...state, ...attributes }, label);
}

/** One of a few, side by side. `choices` are pairs of a value and its label. */
export function choiceOf(label, choices, chosen, choose) {
  const buttons = choices.map(([value, text]) =>
    button(text, () => choose(value), { "aria-pressed": value === chosen, "data-key": `${label} ${value}` }),
  );
  return el("div", { class: "switch", role: "group", "aria-label": label }, buttons);
}

export function select(choices, chosen, choose, attributes = {}) {
  const options = choices.map(([value, text]) => el("option", { value }, text));
  const onchange = (event) => choose(event.target.value);
  return el("select", { value: String(chosen), onchange, ...attributes }, options);
}

export function table(kind, headings, rows) {
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  return el("table", { class: kind }, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows));
}

export function tableRow(heading, cells, attributes = {}) {
  const data = cells.map((cell) => el("td", {}, cell));
  return el("tr", attributes, el("th", { scope: "row" }, heading), data);
}

export const box = (kind, ...children) => el("div", { class: kind }, children);
export const para = (kind, ...children) => el("p", { class: kind }, children);
export const primary = (label, action, attributes) => button(label, action, { class: "primary", ...attributes });
export const narrow = (key, ...children) => el("div", { class: "narrow", "data-key": key }, children);

/** The three parts of a screen with a table. When the `scene` changes, the page goes back to its top. */
export function boardOf(kind, scene, table, beside, below) {
  const parts = [box("table", table), box("beside", beside), box("below", below)];
  return el("div", { class: ["board", kind], "data-scene": scene }, parts);
}

export const panel = (title, ...children) => el("section", { class: "panel" }, el("h2", {}, title), children);
export const hint = (...children) => el("p", { class: "hint" }, children);
export const field = (label, control) => el("label", {}, el("span", {}, label), control);
export const row = (...children) => el("div", { class: "row" }, children);
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const joined = (items, between) => items.map((item, at) => [at > 0 && between, item]);
