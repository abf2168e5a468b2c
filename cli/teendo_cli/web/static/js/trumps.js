// Choosing the trump: four buttons on the felt, and the table of what each is worth.

import { mark, pip, suitText, SUITS } from "./cards.js";
import { button, el, hint } from "./dom.js";
import { waiting } from "./waiting.js";

const star = () => el("span", { class: "star", role: "img", "aria-label": "best" }, "★");

export function trumpButtons(caller, best, chooseTrump) {
  const buttons = Object.entries(SUITS).map(([suit, { word }]) => {
    const attributes = { "data-key": `call ${suit}`, "data-next": "" };
    return button([pip(suit), word, suit === best && star()], () => chooseTrump(suit), attributes);
  });
  return el(
    "div",
    { class: "centre" },
    el("p", { class: "news", "data-spoken": "" }, el("b", {}, caller), " names trump. Tap one:"),
    el("div", { class: "trump-buttons" }, buttons),
  );
}

export function trumpTable(request, { players, needs }, { selfish, chosen, chooseTrump }) {
  if (!request.answer) return waiting(request, "Solving all four trumps");
  const { trumps, marks, best_trump: best, full_caught: caught } = request.answer;
  const headings = players.map((name, seat) =>
    el("th", { scope: "col" }, el("span", {}, name), needs && el("small", {}, `needs ${needs[seat]}`)),
  );
  const rows = Object.entries(trumps).map(([suit, result]) => {
    const label = [suitText(suit), suit === best && !selfish && star()];
    // The whole row takes the click. The button is there for the keyboard, and its click rises to the row.
    const name = el("button", { type: "button", "aria-pressed": suit === chosen, "data-key": `row ${suit}` }, label);
    const cells = players.map((_, seat) => cell(result, seat, marks?.[suit][seat], selfish));
    const attributes = { class: suit === chosen && "chosen", "data-trump": suit, onclick: () => chooseTrump(suit) };
    return el("tr", attributes, el("th", { scope: "row" }, name), cells);
  });
  const head = el("thead", {}, el("tr", {}, el("td"), headings));
  const discards = Object.values(trumps).some((result) => result.discard);
  return [
    el("table", { class: "trumps" }, head, el("tbody", {}, rows)),
    caught?.sure.map(({ seat, trump }) =>
      el("p", {}, players[seat], " is sure of a full caught in ", suitText(trump), "."),
    ),
    hint(
      "Tap a row to play that trump",
      discards ? " after the best discard. " : ". ",
      !selfish && players.length > 2 && "The star also counts the tricks that are up for grabs.",
    ),
  ];
}

function cell({ guaranteed, at_most: most, tricks }, seat, against, selfish) {
  const range = !selfish && most[seat] > guaranteed[seat] && el("small", {}, `at most ${most[seat]}`);
  return el("td", {}, el("b", {}, (selfish ? tricks : guaranteed)[seat]), against && mark(against), range);
}
