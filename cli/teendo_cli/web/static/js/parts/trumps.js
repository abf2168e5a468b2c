// Choosing the trump: four buttons on the felt, and the table of what each is worth.

import { mark, pip, suitText, SUITS } from "./cards.js";
import { button, el, hint, joined } from "./elements.js";
import { centreOf, news } from "./felt.js";

const star = () => el("span", { class: "star", role: "img", "aria-label": "best" }, "★");

export function trumpButtons(caller, best, chooseTrump) {
  const buttons = Object.entries(SUITS).map(([suit, { word }]) => {
    const attributes = { "data-key": `call ${suit}`, "data-next": "" };
    return button([pip(suit), word, suit === best && star()], () => chooseTrump(suit), attributes);
  });
  return centreOf(news(el("b", {}, caller), " names trump. Tap one:"), el("div", { class: "trump-buttons" }, buttons));
}

/** `own` is the solution for the chosen trump's row, where its discard is not the best. */
export function trumpTable({ answer, selfish }, own, { players, needs }, { caller, chosen, chooseTrump }) {
  const { trumps, best_trump: best, full_caught: caught } = answer;
  const headings = players.map((name, seat) =>
    el("th", { scope: "col" }, el("span", {}, name), needs && el("small", {}, `needs ${needs[seat]}`)),
  );
  const rows = Object.keys(trumps).map((suit) => {
    const isOwn = own && suit === chosen;
    const [result, marks] = isOwn
      ? [own.selfish === selfish && own.answer, own.answer?.marks]
      : [trumps[suit], answer.marks];
    const label = [suitText(suit), suit === best && !selfish && star(), isOwn && el("small", {}, "as discarded")];
    // The whole row takes the click. The button is there for the keyboard, and its click rises to the row.
    const name = el("button", { type: "button", "aria-pressed": suit === chosen, "data-key": `row ${suit}` }, label);
    const cells = players.map((_, seat) =>
      result ? cell(result, seat, marks?.[suit][seat], selfish) : el("td", {}, "…"),
    );
    const attributes = {
      class: suit === chosen && "chosen",
      "data-trump": suit,
      "data-key": suit,
      onclick: () => chooseTrump(suit),
    };
    return el("tr", attributes, el("th", { scope: "row" }, name), cells);
  });
  const head = el("thead", {}, el("tr", {}, el("td"), headings));
  const discards = Object.values(trumps).some((result) => result.discard);
  return [
    el("table", { class: "trumps" }, head, el("tbody", {}, rows)),
    caught?.sure.map(({ seat, trump }) =>
      el("p", {}, players[seat], " is sure of a full caught in ", suitText(trump), "."),
    ),
    !selfish && starReason(answer, caller, players, needs),
    hint("Tap a row to play that trump", discards ? " after the best discard." : "."),
  ];
}

function starReason({ trumps, marks, best_trump: best }, caller, players, needs) {
  if (players.length === 2) return null;
  const isSure = (suit) => marks && !marks[suit][caller].startsWith("-");
  const safer = isSure(best) ? [] : Object.keys(trumps).filter(isSure);
  return el(
    "p",
    { class: "reason" },
    [
      star(),
      " ",
      suitText(best),
      ` gives ${players[caller]} the most, ${trumps[best].share[caller].toFixed(1)} tricks, `,
    ],
    "if those that nobody is sure of are shared evenly.",
    safer.length > 0 &&
      el("b", {}, ` But to be sure of the ${needs[caller]} needed, call `, joined(safer.map(suitText), " or "), "."),
  );
}

function cell({ guaranteed, at_most: most, tricks }, seat, against, selfish) {
  const range = !selfish && most[seat] > guaranteed[seat] && el("small", {}, `at most ${most[seat]}`);
  return el("td", {}, el("b", {}, (selfish ? tricks : guaranteed)[seat]), against && mark(against), range);
}
