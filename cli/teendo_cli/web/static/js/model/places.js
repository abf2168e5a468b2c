// Going somewhere. It opens a hand that suits the screen, and the one that was open stays on the shelf.

import { FIRST_GAME, newHand } from "./state.js";

/** The kinds of hand that each screen shows. */
const SHOWS = {
  match: ["match"],
  mine: ["mine"],
  call: ["call"],
  deal: ["draft"],
  play: ["deal", "memory"],
  edit: ["deal"],
  review: ["deal", "memory", "mine"],
};
export const VIEWS = [...Object.keys(SHOWS), "practice", "puzzle", "retry", "hands", "help"];
export const suits = (hand, view) => Boolean(SHOWS[view]?.includes(hand?.kind));

export const withHand = (state, hand, view = VIEWS.find((each) => suits(hand, each))) => ({ ...state, hand, view });

/** Return a new hand under the names and house rules that are remembered. */
export function blank(state, kind, game = state.pick ?? FIRST_GAME, fields = {}) {
  const options = Object.hasOwn(state.rules, game) ? state.rules[game] : "";
  return newHand(kind, { game, options, players: kind === "match" ? [] : state.names, ...fields });
}

export function arrive(state, shelf, view) {
  if (!SHOWS[view] || suits(state.hand, view)) return { ...state, view };
  const [kind] = SHOWS[view];
  const own = shelf.all("hand").filter((hand) => suits(hand, view));
  const hand = own.find(({ id }) => id === state.last[kind]) ?? own[0];
  if (!hand && kind === "deal") return arrive(state, shelf, "deal");
  return withHand(state, hand ?? blank(state, kind), view);
}

/** Cards that were tapped for a game are there again on coming back to it. */
export function pickGame(state, shelf, game) {
  const { kind, text, players } = state.hand;
  if (state.hand.game === game) return { ...state, pick: game };
  const isUnbegun = (hand) => hand.kind === kind && hand.game === game && !hand.steps?.length && !hand.record;
  const fresh = blank(state, kind, game, kind === "match" ? { players } : {});
  if (text && state.by === "paste") {
    const id = /\w/.test(state.hand.draft.cards) ? fresh.id : state.hand.id; // The text goes along; tapped cards stay.
    return { ...state, pick: game, hand: { ...fresh, id, text, players } };
  }
  return { ...state, pick: game, hand: shelf.all("hand").find(isUnbegun) ?? fresh };
}

/** Return the hand on the shelf of which `about` says the same, or else this one. */
export function keptLike(shelf, hand, about) {
  const text = JSON.stringify(about(hand));
  return shelf.all("hand").find((kept) => kept.kind === hand.kind && JSON.stringify(about(kept)) === text) ?? hand;
}
