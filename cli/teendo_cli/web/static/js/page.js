// The whole page as a function of the board: the places, the tools and the open screen.

import { linkOf } from "./model/link.js";
import { learnCalls } from "./parts/cards.js";
import { box, button, el, hint, para } from "./parts/elements.js";
import { message, noticeOf, waiting } from "./parts/waiting.js";
import { callScreen } from "./screens/call.js";
import { dealScreen, editScreen } from "./screens/deal.js";
import { exportAll, handsScreen } from "./screens/hands.js";
import { helpScreen } from "./screens/help.js";
import { matchScreen } from "./screens/match.js";
import { mineScreen } from "./screens/mine.js";
import { playScreen } from "./screens/play.js";
import { practiceScreen, retryScreen } from "./screens/practice.js";
import { puzzleScreen } from "./screens/puzzle.js";
import { reviewScreen } from "./screens/review.js";

/** Each place by the screen at which it opens. */
const PLACES = { match: "Play", mine: "My cards", play: "Analyse", practice: "Practice", hands: "My hands" };
const SCREENS = {
  match: { title: "Play", draw: matchScreen },
  mine: { title: "My cards", short: "Hand", draw: mineScreen },
  call: { title: "What should I call?", short: "Call?", draw: callScreen, place: "mine" },
  deal: { title: "Deal", short: "New", draw: dealScreen, place: "play" },
  play: { title: "Table", draw: playScreen },
  edit: { title: "Change the cards", draw: editScreen, place: "play" },
  review: { title: "Review", draw: reviewScreen, place: "play" },
  practice: { title: "Practice", draw: practiceScreen },
  puzzle: { title: "Puzzle", draw: puzzleScreen, place: "practice" },
  retry: { title: "Retry", draw: retryScreen, place: "practice" },
  hands: { title: "My hands", draw: handsScreen },
  help: { title: "Help", draw: helpScreen },
};

/** Return null to leave the page as it is for the moment that a quick answer takes. A screen may do the same. */
export function page(board) {
  const { view, hand } = board.state;
  const request = board.want("games");
  const { title, draw, place = view } = SCREENS[view];
  if (request.answer) learnCalls(request.answer.calls);
  const screen = request.answer ? drawn(draw, board, request.answer) : el("div", {}, waiting(request, "Loading"));
  if (!screen) return null;
  board.dropUnwanted();
  const open = view === "review" && hand.kind === "mine" ? "mine" : place;
  const places = Object.entries(PLACES).map(([to, name]) =>
    button(name, () => board.go(to), { "aria-current": to === open ? "page" : null, "data-key": `place ${to}` }),
  );
  const tabs = [el("nav", { "aria-label": "Places" }, places), box("bar", within(board, open), tools(board))];
  return { title, tabs, screen: [storageWarning(board), notice(board), screen].filter(Boolean) };
}

/** Something imported may be spoiled in a way that shows only now. The way to My hands must stay open. */
function drawn(draw, board, service) {
  try {
    return draw(board, service.games, service);
  } catch (error) {
    console.error(error);
    return message("This cannot be shown", hint("Nothing is lost: what you have entered is in My hands."));
  }
}

function within(board, place) {
  const { view, hand } = board.state;
  const ofMine = ["mine", "call", hand?.steps?.length > 0 && "review"];
  const views = { mine: ofMine, play: ["deal", "play", "review"] }[place];
  if (!views) return para("here", PLACES[view] ? "" : SCREENS[view].title);
  const hasDeal = place === "mine" || board.shelf.all("hand").some(({ kind }) => ["deal", "memory"].includes(kind));
  const buttons = views.filter(Boolean).map((to) => {
    const { title, short = title } = SCREENS[to];
    const attributes = { "aria-label": title, "aria-current": to === view ? "page" : null, "data-key": `tab ${to}` };
    return button(short, (hasDeal || to === "deal") && (() => board.go(to)), attributes);
  });
  return el("nav", { "aria-label": PLACES[place] }, buttons);
}

function tools(board) {
  const step = (label, sign, keys, action) =>
    button(sign, action, { "aria-label": label, title: label, "aria-keyshortcuts": keys, "data-repeats": "" });
  return box(
    "tools",
    step("Undo", "↶", "Control+Z", board.canUndo() && board.undo),
    step("Redo", "↷", "Control+Shift+Z", board.canRedo() && board.redo),
    button("Share", () => board.share(linkOf(board.state, { toShare: true }))),
    button("Help", () => board.go("help")),
  );
}

function notice(board) {
  const { notice: said } = board.state;
  if (!said) return null;
  const link = said.url && el("input", { readonly: true, value: said.url, "aria-label": "The link" });
  const close = button("OK", () => board.look({}));
  return noticeOf([said.text ?? said, link], close);
}

function storageWarning(board) {
  if (!board.shelf.isOff && !board.shelf.hasUnsaved()) return null;
  const text = board.shelf.isOff
    ? "This browser's storage is off, so your hands last only until you close this tab."
    : "This browser's storage is full, so your last changes are not saved. Delete some of My hands to make room.";
  const rescue = button("Export", () => exportAll(board));
  return el("div", { class: "problem storage", role: "alert" }, el("p", {}, text), rescue);
}
