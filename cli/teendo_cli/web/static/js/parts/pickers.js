// Choosing a game, and choosing cards from its pack.

import { pickGame } from "../model/places.js";
import { bySuit, cardFace } from "./cards.js";
import { button, el } from "./elements.js";

/** Return the service's facts about the game of a hand or an answer. */
export const gameOf = (hand, games) => games.find(({ game }) => game === hand.game) ?? games[0];

export function gamePicker(
  board,
  games,
  picked,
  pick = (game) => board.change((state) => pickGame(state, board.shelf, game)),
) {
  const choices = games.map(({ game, title }) => {
    const attributes = { "aria-pressed": game === picked?.game, "data-key": `game ${game}` };
    return button([el("b", {}, game), el("small", {}, title)], () => pick(game), attributes);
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
