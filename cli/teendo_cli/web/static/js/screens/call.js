// The "What should I call?" screen: the caller's cards in, and what each call is worth out.

import { onHand, toggled } from "../model/state.js";
import { adviceIn, adviceTable, SEED, verdict } from "../parts/advice.js";
import { button, el, hint, narrow, panel, row } from "../parts/elements.js";
import { gameOf, gamePicker, packGrid } from "../parts/pickers.js";
import { settingsPanel } from "../parts/settings.js";

export function callScreen(board, games) {
  const { hand } = board.state;
  const game = gameOf(hand, games);
  const cards = game.pack.filter((card) => hand.cards.includes(card)).slice(0, game.call_cards);
  const missing = game.call_cards - cards.length;
  const hold = (held) => board.change(onHand({ cards: held }));
  const request = missing ? null : board.want("trump", { cards, game: game.game, options: hand.options, seed: SEED });
  const advice = adviceIn(request);
  const instruction = missing
    ? `Tap the ${game.call_cards} cards that you hold when you call: ${missing} to go.`
    : "Tap a card again to take it back.";
  return narrow(
    "call",
    gamePicker(board, games, game),
    panel(
      "What should I call?",
      el("p", { class: "hint", "data-spoken": missing > 0 && "" }, instruction),
      packGrid(game.pack, cards, (card) => hold(toggled(cards, card, game.call_cards))),
      row(button("Clear", cards.length > 0 && (() => hold([])))),
    ),
    request && el("div", { class: "controls outcome", "data-spoken": advice ? "" : null }, verdict(request)),
    advice &&
      panel(
        "What each call is worth",
        adviceTable(advice),
        advice.choices.some(({ action }) => action === "defer") &&
          hint("To defer is to let the highest of your next three cards set the trump."),
      ),
    settingsPanel(board, game),
  );
}
