// The "What should I call?" screen: the caller's cards in, and what each trump is worth out.

import { keep, keptFor, toggled } from "../model/state.js";
import { adviceIn, adviceTable, SEED, verdict } from "../parts/advice.js";
import { fan } from "../parts/cards.js";
import { button, el, hint, panel, row } from "../parts/elements.js";
import { gamePicker, packGrid, pickedGame } from "../parts/pickers.js";
import { nextSettings } from "../parts/settings.js";

export function callScreen(board, games) {
  const game = pickedGame(board.state, games);
  const kept = keptFor(board.state);
  const cards = game.pack.filter((card) => kept.cards.includes(card)).slice(0, game.call_cards);
  const missing = game.call_cards - cards.length;
  const hold = (held) => board.change((state) => keep(state, { cards: held }));
  const request = missing ? null : board.want("trump", { cards, game: game.game, options: kept.options, seed: SEED });
  const advice = adviceIn(request);
  const instruction = missing
    ? `Tap the ${game.call_cards} cards that you hold when you name trump: ${missing} to go.`
    : "Tap a card again to take it back.";
  const spaces = Array.from({ length: 5 }, () => el("span", { class: "card empty" }));
  return el(
    "div",
    { class: "call" },
    gamePicker(board, games, game),
    panel(
      "Your cards",
      el("p", { class: "hint", "data-spoken": missing > 0 && "" }, instruction),
      packGrid(game.pack, cards, (card) => hold(toggled(cards, card, game.call_cards))),
      row(button("Clear", cards.length > 0 && (() => hold([])))),
    ),
    // On a phone the advice lies below the pack, so its progress and its verdict stay at the foot of the screen.
    request && el("div", { class: "outcome", "data-spoken": advice ? "" : null }, verdict(request)),
    panel(
      "What to call",
      el("div", { class: "felt held" }, cards.length ? fan(cards) : el("div", { class: "hand" }, spaces)),
      advice ? adviceTable(advice) : hint("The advice appears here once all your cards are in."),
      advice?.choices.some(({ action }) => action === "defer") &&
        hint("To defer is to let the highest of your next three cards set the trump."),
    ),
    nextSettings(board, game),
  );
}
