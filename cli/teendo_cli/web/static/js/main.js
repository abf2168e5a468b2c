// Joins the board to the browser: the page, the address, storage, the keyboard and the focus.

import { createBoard } from "./model/board.js";
import { linkOf } from "./model/link.js";
import { page } from "./page.js";
import { render } from "./render.js";
import connect from "./service.js";

const STORED = "teendo";
const DOUBLE_TAP_MS = 450;
const [header, main, spoken] = ["#tabs", "main", "#spoken"].map((selector) => document.querySelector(selector));

/** A tab keeps its own hand. A new tab starts from the one that was changed last. */
const storage = {
  read() {
    try {
      return sessionStorage.getItem(STORED) ?? localStorage.getItem(STORED);
    } catch {
      return null; // The user has turned storage off.
    }
  },
  write: (text) => [sessionStorage, localStorage].forEach((place) => place.setItem(STORED, text)),
};

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const board = Object.assign(createBoard({ ask: connect(), storage, link: location.hash, onChange: draw }), { save });
let addressed = null; // What the back button last had to remember.
let isDrawing = false;

function draw() {
  if (isDrawing) return queueMicrotask(draw); // Removing a text box can set off its change event.
  isDrawing = true;
  try {
    writeAddress();
    const shown = page(board);
    main.setAttribute("aria-busy", !shown);
    if (shown) show(shown);
  } finally {
    isDrawing = false;
  }
}

function show({ title, tabs, screen }) {
  keepingFocus(() => {
    render(header, tabs);
    render(main, screen);
  });
  // On a phone the trump table and the list of tricks lie below the cards that they change.
  const scene = `${title} ${main.querySelector("[data-scene]")?.dataset.scene}`;
  if (main.dataset.shown !== scene) window.scrollTo(0, 0);
  main.dataset.shown = scene;
  document.title = `${title} · teendo`;
  const news = main.querySelector("[data-spoken]")?.textContent ?? "";
  if (spoken.textContent !== news) spoken.textContent = news;
}

/** The back button stops at each screen, deal and card played. */
function writeAddress() {
  const { view, hand } = board.state;
  const [link, stop] = [linkOf(board.state), JSON.stringify([view, hand?.deal, hand?.lines])];
  try {
    if (link !== location.hash) history[addressed && addressed !== stop ? "pushState" : "replaceState"](null, "", link);
  } catch {
    // Safari refuses more than a hundred in a few seconds.
  }
  addressed = stop;
}

/** If what had the focus is gone, as a played card is, the focus goes to what is to be chosen next, when that comes. */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused === document.body || (focused !== main && focused === document.activeElement)) return;
  const key = `[data-key="${CSS.escape(focused.dataset.key)}"]`;
  const same = main.querySelector(key);
  (same ?? main.querySelector("[data-next]") ?? main).focus({ preventScroll: true });
}

function pressShortcut(event) {
  if (event.altKey || event.target.matches("input, textarea, select")) return;
  const held = [(event.ctrlKey || event.metaKey) && "Control", event.shiftKey && "Shift"].filter(Boolean);
  const keys = [...held, event.key.length === 1 ? event.key.toUpperCase() : event.key].join("+");
  const target = document.querySelector(`[aria-keyshortcuts="${CSS.escape(keys)}"]`);
  if (target) event.preventDefault();
  target?.click();
}

let lastPlay = { timeStamp: -Infinity };

/** After a card is played another slides into its place, and the second half of a double tap would play that too. */
function ignoreDoubleTap(event) {
  if (!event.detail || !event.target.closest(".felt:not(.chooser) :is(button.card, .choices button)")) return;
  const reach = matchMedia("(pointer: coarse)").matches ? 20 : 4;
  const isNear = Math.hypot(event.clientX - lastPlay.clientX, event.clientY - lastPlay.clientY) <= reach;
  if (isNear && event.timeStamp - lastPlay.timeStamp < DOUBLE_TAP_MS) event.stopPropagation();
  else lastPlay = event;
}

document.addEventListener("keydown", pressShortcut);
document.addEventListener("click", ignoreDoubleTap, { capture: true });
window.addEventListener("popstate", () => {
  addressed = null;
  board.open(location.hash);
  draw();
});
draw();
