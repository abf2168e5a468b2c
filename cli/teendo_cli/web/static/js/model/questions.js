// The hand on the table, as the questions that the service is asked about it.

import { leavesKitty, lineInView, sameCards, sameStart } from "./lines.js";
import { namesOr, words } from "./state.js";

const SELFISH_SECONDS = 10; // Early in a long hand these values are out of reach, and a longer wait would not help.

export const aboutDeal = ({ deal, game, options, leader }) => ({ deal, game, options, leader });
export const dealText = (places) => places.map((cards) => cards.join(" ") || "-").join(" / ");

/**
 * `layout` is the request for the cards as dealt. Once that is answered there are `players` and `dealt`, the question
 * about the deal. With a trump and a kitty there is the `discard` request. `play` is the question about the hands at
 * the first lead, once they are known.
 */
export function questionsFor(board, line) {
  const { hand } = board.state;
  const layout = board.want("position", aboutDeal(hand));
  if (!layout.answer) return { layout };
  const { game, hands, kitty } = layout.answer;
  const dealt = { ...aboutDeal(hand), game };
  const known = { layout, dealt, players: namesOr(hand.players, layout.answer.players) };
  const play = { ...dealt, trump: line.trump };
  if (!line.trump) return known;
  if (!kitty.length) return { ...known, play };
  if (leavesKitty(line)) return { ...known, play: { ...play, deal: dealText(hands) } };
  const discard = board.want("discard", { ...play, discard: line.discard.join(" ") });
  if (discard.answer) board.remember("discard", { ...play, discard: discard.answer.discard }, discard.answer);
  return { ...known, discard, play: discard.answer && { ...play, deal: discard.answer.after_discard } };
}

/** Return the request for the position in view, and a `position` to draw: until it comes, the last one before it. */
export function positionInView(board, { layout, play }) {
  const { hand } = board.state;
  if (!play) return { request: layout, position: layout.answer };
  const after = (count) => ({ ...play, played: lineInView(hand).played.slice(0, count).join(" ") });
  const request = board.want("position", after(hand.at));
  let position = request.answer;
  for (let count = hand.at - 1; !position && count >= 0; count--) position = board.known("position", after(count));
  return { request, position: position ?? layout.answer, question: after(hand.at) };
}

/** Ask for guaranteed tricks and then, if `selfish`, for those. `answer` is the last that came. */
export function solution(board, question, selfish) {
  const sure = board.want("solve", question);
  if (!selfish || !sure.answer || sure.answer.unsolved) return { request: sure, answer: sure.answer, selfish: false };
  const request = board.want("solve", { ...question, selfish, time_limit: SELFISH_SECONDS });
  const isFallback = !request.answer || Boolean(request.answer.unsolved);
  return { request, answer: isFallback ? sure.answer : request.answer, selfish: !isFallback, isFallback };
}

/** The trump table is for the best discards. Return the solution for the line's own, if that is another. */
export function ownRow(board, { play, discard }, table, trump) {
  const best = words(table.answer?.trumps[trump]?.discard);
  const differs = play && best.length > 0 && !sameCards(best, words(discard?.answer.discard));
  return differs ? solution(board, play, table.selfish) : null;
}

/**
 * Return the hand as the service takes it. Of a deal it is one line, which keeps what the hand's own record says of
 * the start. A discard that is still "the best" must first be found, and given as `discard`.
 */
export function toldOf(hand, game, line = hand.lines?.[0], discard = line?.discard) {
  const { kind, options, record, seat } = hand;
  const players = namesOr(hand.players, game.players);
  const table = { game: game.game, options, players, seat };
  if (kind === "match") return { record };
  const carried = { up: hand.up?.length ? hand.up : null, spent: hand.spent?.[game.caller] };
  if (kind === "mine") return { ...table, ...carried, steps: hand.steps };
  if (kind === "memory") return { ...table, deal: hand.text, leader: hand.leader || null, hand_number: hand.number };
  const played = line.played.join(" ");
  if (record && sameStart(line, hand.lines[0])) return { record, played, players };
  const start = leavesKitty(line) ? { settled: true } : { discard: discard.join(" ") };
  return { ...aboutDeal(hand), game: game.game, trump: line.trump, ...start, played, players };
}
