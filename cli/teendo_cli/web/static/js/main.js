// Draws the screen that the address names, whenever the address changes or an answer arrives.

import { changes, current, linkTo } from "./address.js";
import { arrivals, dropUnwanted, want } from "./api.js";
import { boardScreen } from "./board.js";
import { callScreen } from "./call.js";
import { el } from "./dom.js";
import { reviewScreen } from "./review.js";
import { setupScreen } from "./setup.js";
import { waiting } from "./waiting.js";

// A screen returns null to leave the page as it is for the moment that a quick answer takes.
const SCREENS = new Map([
  ["deal", { label: "Deal", draw: setupScreen }],
  ["play", { label: "Play", draw: boardScreen }],
  ["review", { label: "Review", draw: reviewScreen }],
  ["call", { label: "What should I call?", draw: callScreen }],
]);
const [nav, main, spoken] = ["nav", "main", "#spoken"].map((selector) => document.querySelector(selector));
let pressing = false;
let overdue = false;

function draw() {
  overdue = pressing; // A button that is replaced under a finger would lose the tap.
  if (overdue) return;
  const state = current();
  const view = SCREENS.has(state.view) ? state.view : "deal";
  const games = want("games");
  const screen = games.answer ? SCREENS.get(view).draw(state, games.answer.games) : waiting(games, "Loading");
  main.setAttribute("aria-busy", !screen);
  if (!screen) return;
  dropUnwanted();
  keepingFocus(() => {
    nav.replaceChildren(...[...SCREENS].map(([name, { label }]) => tab(name, label, name === view)));
    main.replaceChildren(screen);
  });
  if (main.dataset.view !== view) window.scrollTo(0, 0);
  main.dataset.view = view;
  document.title = `${SCREENS.get(view).label} · teendo`;
  const news = main.querySelector("[data-spoken]")?.textContent ?? "";
  if (spoken.textContent !== news) spoken.textContent = news;
}

function tab(view, label, isOpen) {
  return el("a", { href: linkTo({ view }), "aria-current": isOpen ? "page" : null, "data-key": `tab ${view}` }, label);
}

/** If what had the focus is gone, as a played card is, the focus moves to whatever is to be chosen next. */
function keepingFocus(replace) {
  const key = document.activeElement?.dataset.key;
  replace();
  if (!key) return;
  const same = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (same ?? main.querySelector("[data-next]"))?.focus({ preventScroll: true });
}

function release() {
  pressing = false;
  setTimeout(() => overdue && draw());
}

function pressShortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
  const key = CSS.escape(event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const target = main.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (target) event.preventDefault();
  target?.click();
}

document.addEventListener("pointerdown", (event) => (pressing = !event.button && !!event.target.closest("button, a")));
for (const type of ["pointerup", "pointercancel", "contextmenu"]) document.addEventListener(type, release);
document.addEventListener("keydown", pressShortcut);
for (const source of [changes, arrivals]) source.addEventListener("change", draw);
draw();
