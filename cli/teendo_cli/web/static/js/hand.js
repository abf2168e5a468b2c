// The hand on the board, as the questions that the server is asked about it.

import { linkTo } from "./address.js";
import { remember, want } from "./api.js";
import { el, hint, panel } from "./dom.js";
import { problem } from "./waiting.js";

/**
 * `dealt` is the question about the deal and `layout` the request for its cards. With a trump and a kitty there is
 * also the `discard` request. `play` is the question about the hands at the first lead, once they are known.
 */
export function handOf(state) {
  const dealt = { deal: state.deal, game: state.game, options: state.options, leader: state.leader };
  const layout = want("position", { ...dealt, players: state.players });
  if (!state.trump || !layout.answer) return { dealt, layout };
  const play = { ...dealt, game: layout.answer.game, trump: state.trump };
  // As in teendo solve: once cards are played with no discard named, the kitty is only out of play.
  if (!layout.answer.kitty.length || (state.played.length && !state.discard.length)) return { dealt, layout, play };
  const discard = want("discard", { ...play, discard: state.discard.join(" ") });
  if (discard.answer) remember("discard", { ...play, discard: discard.answer.discard }, discard.answer);
  return { dealt, layout, discard, play: discard.answer && { ...play, deal: discard.answer.after_discard } };
}

export const link = (label, change) => el("a", { class: "button", href: linkTo(change), "data-key": label }, label);

export function notice(title, ...children) {
  return el("div", { class: "narrow" }, panel(title, children));
}

export function noDeal() {
  return notice("There are no cards on the table", hint("Deal at random, or enter a hand you played."), newDeal());
}

export function unreadable(request, ...remedies) {
  return notice(
    "This position cannot be shown",
    problem(request.error),
    el("div", { class: "row" }, remedies, newDeal()),
  );
}

const newDeal = () => link("Enter a deal", { view: "deal" });
