// The kitty or sand: where it lies, what was put away for it, and choosing other cards.

import { go, words } from "./address.js";
import { cardFace, fan } from "./cards.js";
import { button, capitalised, el, row } from "./dom.js";

export function kittyCorner(state, hand, game) {
  const { kitty } = hand.layout.answer;
  if (!kitty.length) return null;
  const putAway = words(hand.discard?.answer?.discard);
  const change = () => go({ choosing: "discard", choice: putAway });
  return el(
    "div",
    { class: "kitty" },
    el("small", {}, putAway.length ? "Discarded" : capitalised(game.kitty_name)),
    el(
      "span",
      { class: "fan" },
      (putAway.length ? putAway : kitty).map((card) => cardFace(card)),
    ),
    hand.discard && !state.at && button("Change", change, { "aria-label": "Change the discard" }),
  );
}

export function discardChooser(state, hand, game) {
  const { hands, kitty, players, discardable: offered } = hand.layout.answer;
  const chosen = state.choice.filter((card) => offered.includes(card));
  function draw(card) {
    const isChosen = chosen.includes(card);
    const choice = isChosen ? chosen.filter((other) => other !== card) : [...chosen, card];
    const action = offered.includes(card) && (() => go({ choice }, { replace: true }));
    return cardFace(card, { action, "aria-pressed": action ? isChosen : null, "data-next": action && "" });
  }
  const leave = (change) => () => go({ choosing: null, choice: [], ...change }, { replace: true });
  return el(
    "section",
    { class: "felt chooser" },
    el("h2", { "data-spoken": "" }, `${players[game.caller]} discards: ${chosen.length} of ${game.kitty_size} chosen`),
    fan(hands[game.caller], draw),
    el("h3", {}, `The ${game.kitty_name}`),
    fan(kitty, draw),
    row(
      button("Cancel", leave({})),
      button("Use the best", leave({ discard: [], played: [] })),
      button("Discard these", chosen.length === game.kitty_size && leave({ discard: chosen, played: [] }), {
        class: "primary",
      }),
    ),
  );
}
