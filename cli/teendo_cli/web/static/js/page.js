// The whole page as a function of the board: the tabs, Undo and Redo, and the open screen.

import { button, el } from "./parts/elements.js";
import { waiting } from "./parts/waiting.js";
import { callScreen } from "./screens/call.js";
import { dealScreen, editScreen } from "./screens/deal.js";
import { mineScreen } from "./screens/mine.js";
import { playScreen } from "./screens/play.js";
import { reviewScreen } from "./screens/review.js";

const SCREENS = {
  deal: { title: "Deal", draw: dealScreen },
  play: { title: "Play", draw: playScreen },
  edit: { title: "Change the cards", draw: editScreen, tab: "play" },
  review: { title: "Review", draw: reviewScreen },
  mine: { title: "My cards only", short: "My cards", draw: mineScreen },
  call: { title: "What should I call?", short: "Call?", draw: callScreen },
};

/** Return null to leave the page as it is for the moment that a quick answer takes. A screen may do the same. */
export function page(board) {
  const { view, notice } = board.state;
  const games = board.want("games");
  const { title, draw, tab = view } = SCREENS[view];
  const screen = games.answer ? draw(board, games.answer.games) : el("div", {}, waiting(games, "Loading"));
  if (!screen) return null;
  board.dropUnwanted();
  const told = notice && el("p", { class: "notice", role: "status" }, notice);
  return { title, tabs: [tabs(board, tab), undoButtons(board)], screen: [told, screen].filter(Boolean) };
}

function tabs(board, open) {
  const buttons = Object.entries(SCREENS)
    .filter(([, screen]) => !screen.tab)
    .map(([view, { title, short = title }]) => {
      const label = [el("span", { class: "long" }, title), el("span", { class: "short" }, short)];
      const attributes = {
        "aria-label": title,
        "aria-current": view === open ? "page" : null,
        "data-key": `tab ${view}`,
      };
      return button(label, () => board.look({ view }), attributes);
    });
  return el("nav", { "aria-label": "Screens" }, buttons);
}

function undoButtons(board) {
  const one = (label, sign, keys, action) =>
    button([el("span", { "aria-hidden": true }, sign), el("span", { class: "long" }, label)], action, {
      "aria-label": label,
      "aria-keyshortcuts": keys,
      "data-key": label,
    });
  return el(
    "div",
    { class: "undo" },
    one("Undo", "↶", "Control+Z", board.canUndo() && board.undo),
    one("Redo", "↷", "Control+Shift+Z", board.canRedo() && board.redo),
  );
}
