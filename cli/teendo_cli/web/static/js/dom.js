// Making elements. Strings become text nodes, so nothing that a user typed is ever read as markup.

/** `on...` attributes are listeners, `style` is an object of properties, and false or null children are left out. */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, { style = {}, ...attributes }, children) {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name.startsWith("aria-") ? value != null : isShown(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(isShown));
  return element;
}

const isShown = (value) => value != null && value !== false;

/** With no `action` it is greyed out but keeps the focus. `data-key` finds it again after the screen is redrawn. */
export function button(label, action, attributes = {}) {
  const state = action ? { onclick: action } : { "aria-disabled": true };
  const key = typeof label === "string" ? label : null;
  return el("button", { type: "button", "data-key": key, ...state, ...attributes }, label);
}

export const panel = (title, ...children) => el("section", { class: "panel" }, el("h2", {}, title), children);
export const hint = (...children) => el("p", { class: "hint" }, children);
export const field = (label, control) => el("label", {}, el("span", {}, label), control);
export const row = (...children) => el("div", { class: "row" }, children);
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
