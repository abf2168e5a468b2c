// Choosing a game, and choosing cards from its pack.

import { go } from "./address.js";
import { bySuit, cardFace } from "./cards.js";
import { button, el } from "./dom.js";

export function pickedGame(state, games) {
  return games.find(({ game }) => game === (state.pick ?? state.game)) ?? games[0];
}

export function gamePicker(games, picked) {
  const choices = games.map(({ game, title }) => {
    const emptied = game === picked.game ? {} : { draft: null, cards: [] };
    const pick = () => go({ pick: game, ...emptied }, { replace: true });
    const attributes = { "aria-pressed": game === picked.game, "data-key": `game ${game}` };
    return button([el("b", {}, game), el("small", {}, title)], pick, attributes);
  });
  return el("div", { class: "games", role: "group", "aria-label": "Game" }, choices);
}

/** The whole pack, a row for each suit. */
export function packGrid(pack, taken, toggle) {
  const draw = (card) => cardFace(card, { action: () => toggle(card), "aria-pressed": taken.includes(card) });
  const suits = bySuit(pack);
  const style = { "--ranks": Math.max(...suits.map((suit) => suit.length)) };
  const rows = suits.map((suit) => el("div", {}, suit.map(draw)));
  return el(
    "div",
    { class: ["pack", pack.length > 40 && "full"], role: "group", "aria-label": "The pack", style },
    rows,
  );
}
