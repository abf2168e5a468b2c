// The kitty or sand: where it lies, what was put away for it, and choosing other cards.

import { begin, lineInView } from "../model/lines.js";
import { onHand, toggled, words } from "../model/state.js";
import { cardFace, fan } from "./cards.js";
import { button, el, primary, row } from "./elements.js";
import { kittyOf } from "./felt.js";

const withChoice = (choice) => onHand({ choice });
export const startChoosing = (board, cards) => () => board.look(withChoice(cards));

export function kittyCorner(board, { layout, discard, play }, game) {
  const { kitty } = layout.answer;
  if (!kitty.length) return null;
  const putAway = words(discard?.answer?.discard);
  const label = putAway.length ? "Discarded" : play && !discard ? "Out of play" : game.kitty_name;
  const mayChange = discard && !board.state.hand.at;
  const change = mayChange && button("Change", startChoosing(board, putAway), { "aria-label": "Change the discard" });
  return kittyOf(label, putAway.length ? putAway : kitty, change);
}

export function discardChooser(board, { layout, players }, game) {
  const { hands, kitty, discardable: offered } = layout.answer;
  const size = kitty.length;
  const chosen = board.state.hand.choice.filter((card) => offered.includes(card)).slice(0, size);
  function draw(card) {
    const action = offered.includes(card) && (() => board.change(withChoice(toggled(chosen, card, size))));
    return cardFace(card, { action, "aria-pressed": action ? chosen.includes(card) : null, "data-next": action && "" });
  }
  const { trump } = lineInView(board.state.hand);
  const discard = (cards) => () =>
    board.change(onHand((hand) => ({ ...begin(hand, trump, cards), discards: { ...hand.discards, [trump]: cards } })));
  return el(
    "section",
    { class: "chooser felt" },
    el("h2", { "data-spoken": "" }, `${players[game.caller]} discards: ${chosen.length} of ${size} chosen`),
    el("p", {}, chosen.length === size ? "Tap a raised card to put it back." : "Tap the cards to put away."),
    fan(hands[game.caller], draw),
    el("h3", {}, `The ${game.kitty_name}`),
    fan(kitty, draw),
    row(
      button("Cancel", startChoosing(board, null)),
      button("Use the best", discard([])),
      primary("Discard these", chosen.length === size && discard(chosen)),
    ),
  );
}
