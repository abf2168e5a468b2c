// The cards played, a trick to a row and a player to a column.

import { words } from "../model/state.js";
import { cardText } from "./cards.js";
import { button, el } from "./elements.js";

export const movesOf = ({ played, seats }) => words(played).map((card, at) => ({ card, seat: seats[at], at }));

/** A move has a `card` and a `seat`, and may have an `action`, a `cost`, and `isCurrent` or `isTried`. */
export function trickTable(players, moves) {
  const rows = Array.from({ length: Math.ceil(moves.length / players.length) }, (_, before) => {
    const trick = moves.slice(before * players.length, (before + 1) * players.length);
    const cells = players.map((_, seat) => trick.find((move) => move.seat === seat));
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, before + 1),
      cells.map((move) => el("td", {}, move && cell(move, move === trick[0]))),
    );
  });
  const head = el(
    "tr",
    {},
    el("td"),
    players.map((name) => el("th", { scope: "col" }, name)),
  );
  return el("table", { class: "tricks" }, el("thead", {}, head), el("tbody", {}, rows));
}

function cell({ card, action, cost, explanation, isCurrent, isTried }, wasLed) {
  const content = [cardText(card), cost > 0 && el("small", {}, `−${cost}`)];
  const attributes = { class: ["move", wasLed && "led", cost > 0 && "costly", isTried && "tried"], title: explanation };
  if (!action) return el("span", attributes, content);
  return button(content, action, {
    ...attributes,
    "aria-current": isCurrent ? "step" : null,
    "data-key": `move ${card}`,
  });
}
