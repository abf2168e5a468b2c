// Choosing a game, and choosing cards from its pack.

import { pickedName } from "../model/state.js";
import { bySuit, cardFace } from "./cards.js";
import { button, el } from "./elements.js";

export const gameNamed = (games, name) => games.find(({ game }) => game === name) ?? games[0];
export const pickedGame = (state, games) => gameNamed(games, pickedName(state));

export function gamePicker(board, games, picked) {
  const choices = games.map(({ game, title }) => {
    const attributes = { "aria-pressed": game === picked?.game, "data-key": `game ${game}` };
    return button([el("b", {}, game), el("small", {}, title)], () => board.change({ pick: game }), attributes);
  });
  return el("div", { class: "games", role: "group", "aria-label": "Game" }, choices);
}

/** The whole pack, a row for each suit. A card that is not `offered` leaves its place empty. */
export function packGrid(pack, taken, toggle, offered = pack) {
  function draw(card) {
    if (!offered.includes(card)) return el("span", { class: "card absent" });
    return cardFace(card, { action: () => toggle(card), "aria-pressed": taken.includes(card), "data-next": "" });
  }
  const suits = bySuit(pack);
  const style = { "--ranks": Math.max(...suits.map((suit) => suit.length)) };
  const rows = suits.map((suit) => el("div", {}, suit.map(draw)));
  return el(
    "div",
    { class: ["pack", pack.length > 40 && "full"], role: "group", "aria-label": "The pack", style },
    rows,
  );
}
