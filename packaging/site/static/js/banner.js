// A strip above the page, for what only the static site has to say.

import { button, el } from "./parts/elements.js";
import { render } from "./render.js";

function strip() {
  const element = Object.assign(document.createElement("div"), { className: "banner", hidden: true });
  element.setAttribute("role", "status");
  document.querySelector("header").append(element);
  return (...parts) => {
    element.hidden = !parts.length;
    render(element, parts);
  };
}

const [loading, news] = [strip(), strip()];

/** `part` runs from 0 to 1, and is null when there is nothing more to wait for. */
export function showLoading(part) {
  if (part === null) return loading();
  const words = part < 1 ? "Loading the solver" : "Starting the solver";
  loading(el("span", {}, `${words}…`), el("progress", { "aria-label": words, value: part < 1 ? part : null }));
}

export const offerUpdate = (take) => news(el("span", {}, "A new version is ready."), button("Use it", take));
