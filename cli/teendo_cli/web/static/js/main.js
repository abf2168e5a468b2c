// Joins the board to the browser: the page, the address, storage, files, the keyboard and the focus.

import { createBoard } from "./model/board.js";
import { linkOf } from "./model/link.js";
import { page } from "./page.js";
import { render } from "./render.js";
import connect from "./service.js";

const DOUBLE_TAP_MS = 450;
const [header, main, spoken] = ["#tabs", "main", "#spoken"].map((selector) => document.querySelector(selector));

function unlessOff(name) {
  try {
    window[name].getItem("teendo");
    return window[name];
  } catch {
    return null;
  }
}

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Hand a link to the phone's share sheet, or else copy it. The page shows it too, in case neither is allowed. */
async function share(link) {
  const url = new URL(link, location.href).href;
  const tell = (text) => board.look({ notice: { text, url } });
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    tell("The link is copied.");
  } catch (error) {
    if (error.name !== "AbortError") tell("Copy this link:");
  }
}

const storage = { tab: unlessOff("sessionStorage"), browser: unlessOff("localStorage") };
const board = createBoard({ ask: connect(), storage, link: location.hash, id: history.state, onChange: draw });
Object.assign(board, { save, share, showTop: () => window.scrollTo(0, 0) });
let addressed = null; // What the back button last had to remember.
let drawnFor = null;
let isDrawing = false;

function draw() {
  if (isDrawing) return queueMicrotask(draw); // Removing a text box can set off its change event.
  isDrawing = true;
  try {
    writeAddress();
    const shown = page(board);
    main.setAttribute("aria-busy", !shown);
    if (shown) drawnFor = addressed;
    main.classList.toggle("leaving", drawnFor !== addressed); // Its buttons are for another hand.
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
  if (main.dataset.shown !== scene) board.showTop();
  main.dataset.shown = scene;
  document.title = `${title} · teendo`;
  const news = [...main.querySelectorAll("[data-spoken]")].map((each) => each.textContent).join(" ");
  if (spoken.textContent !== news) spoken.textContent = news;
}

/** The back button stops at each screen and each hand. It remembers which hand, and not how that then stood. */
function writeAddress() {
  const { view, hand } = board.state;
  const [link, id] = [linkOf(board.state), hand?.id];
  const method = addressed && addressed !== `${view} ${id}` ? "pushState" : "replaceState";
  try {
    if (link !== location.hash || id !== history.state) history[method](id, "", link);
  } catch {
    // Safari refuses more than a hundred in a few seconds.
  }
  addressed = `${view} ${id}`;
}

/** If what had the focus is gone, as a played card is, the focus goes to what is to be chosen next, when that comes. */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused === document.body || (focused !== main && focused === document.activeElement)) return;
  const same = main.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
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

let lastTap = { timeStamp: -Infinity };

/** The second half of a double tap would land on whatever the first brought there. A neighbour is not that. */
function ignoreDoubleTap(event) {
  if (!event.detail) return; // It came from the keyboard.
  const { timeStamp, clientX, clientY, target } = event;
  const reach = matchMedia("(pointer: coarse)").matches ? 20 : 4;
  const isNear = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) <= reach;
  const control = target.closest("button, tr[data-trump]");
  const isQuick = isNear && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const isStill = isQuick && lastTap.control.contains(document.elementFromPoint(lastTap.clientX, lastTap.clientY));
  const isMeant = isStill && (control !== lastTap.control || control.matches("[data-repeats]"));
  if (isQuick && !isMeant) {
    event.stopPropagation();
    event.preventDefault();
  } else if (control) lastTap = { timeStamp, clientX, clientY, control };
}

document.addEventListener("keydown", pressShortcut);
document.addEventListener("click", ignoreDoubleTap, { capture: true });
window.addEventListener("popstate", ({ state }) => {
  addressed = null;
  board.open(location.hash, state);
});
window.addEventListener("storage", ({ key }) => key !== "teendo state" && board.refresh());
window.addEventListener("pageshow", ({ persisted }) => persisted && board.refresh());
window.addEventListener("beforeunload", (event) => board.shelf.hasUnsaved() && event.preventDefault());
draw();
