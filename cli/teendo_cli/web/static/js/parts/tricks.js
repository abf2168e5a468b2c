// The cards played, a trick to a row and a player to a column.

import { words } from "../model/state.js";
import { cardText } from "./cards.js";
import { button, el, table, tableRow } from "./elements.js";

export const movesOf = ({ played, seats }) => words(played).map((card, at) => ({ card, seat: seats[at], at }));

/** A move has a `card`, a `seat` and its place `at`, and may have an `action`, `cost`, `isCurrent` or `isTried`. */
export function trickTable(players, moves) {
  const rows = Array.from({ length: Math.ceil(moves.length / players.length) }, (_, before) => {
    const trick = moves.slice(before * players.length, (before + 1) * players.length);
    const cells = players.map((_, seat) => trick.find((move) => move.seat === seat));
    const moved = cells.map((move) => move && cell(move, move === trick[0]));
    return tableRow(Math.floor(trick[0].at / players.length) + 1, moved);
  });
  return table("tricks", ["Trick", ...players], rows);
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
