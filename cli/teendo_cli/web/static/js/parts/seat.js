// The table as one player sees it, with what they are asked: in a match, at a real table, and at a past mistake.

import { chosenFor, stepOf } from "../model/mine.js";
import { toggled, words } from "../model/state.js";
import { actionText, lossMark, rowsOf, stepsOf } from "./advice.js";
import { cardFace, cardsText, suitText } from "./cards.js";
import { box, button, el, panel, para, plural } from "./elements.js";
import { centreOf, holding, kittyOf, middle, pile, seatOf, trickCards } from "./felt.js";
import { packGrid } from "./pickers.js";
import { movesOf, trickTable } from "./tricks.js";

const MOST_TOLD = 3;
const isUnnamed = (step) => /^[x?][SHDC]$/.test(step);

/** Return what happened before the first lead, a sentence for each event. */
export function story({ events, players }, seat, game) {
  return events.map(({ verb, seat: doer, other, cards, count, suit }) => {
    const [who, whom] = [doer === seat ? "You" : players[doer], other === seat ? "you" : players[other]];
    const what = cards.length ? cardsText(cards) : count > 1 ? plural(count, "card") : "a card";
    const told = {
      give: [`gave ${whom} `, what],
      reply: [`gave ${whom} `, what, " in return"],
      defer: ["deferred, and turned up ", what],
      trump: ["called ", suit && suitText(suit)],
      redeal: "had no trump, so the cards are dealt again",
      owe: `will owe ${whom} a trick`,
      pull: ["pulled ", what, ` from ${whom}`],
      return: ["handed ", what, ` back to ${whom}`],
      caught: ["went full caught in ", suit && suitText(suit)],
      take: [`took the ${game.kitty_name}`, cards.length > 0 && [": ", what]],
      show: [`showed ${whom} `, what],
      discard: ["discarded ", what],
    };
    return [who, " ", told[verb] ?? verb, "."];
  });
}

/**
 * Return the question and the ways to answer it, but for the cards that the player holds. A `turn` has the service's
 * `next`, the cards `chosen` so far, `tapCard(card)`, `take(step)`, `confirm()`, and any `advice`.
 */
export function asking({ next, chosen, tapCard, take, confirm }, view, seat, game) {
  if (!next) return null;
  const held = view ? [...view.hand, ...(view.face_up[seat] ?? [])] : [];
  const choice = (step, label, more) =>
    button(el("span", {}, label), () => take(step), { "data-key": `step ${step}`, ...more });
  const named = next.choices.filter((step) => !isUnnamed(step));
  const choices = named.map((step) => {
    const label = step.startsWith("won ") ? view.players[step.slice(4)] : actionText(step, next.phase);
    return choice(step, label, { "data-next": "" });
  });
  const isEnough = next.cards.length > 0 && (next.most > 1 || !next.least) && chosen.length >= next.least;
  const unnamed = Object.entries({ x: "small", "?": "forgot" }).map(([sign, label]) => {
    const steps = next.choices.filter((step) => isUnnamed(step) && step[0] === sign);
    const buttons = steps.map((step) => choice(step, suitText(step[1]), { class: "unnamed" }));
    return steps.length > 0 && el("span", { role: "group", "aria-label": label }, el("small", {}, label), buttons);
  });
  const count = chosen.length === next.most ? " To change one, tap it first." : ` ${chosen.length} of ${next.most}`;
  const done = isEnough && button(chosen.length ? "Done" : "None", confirm, { class: "primary" });
  return [
    el("p", { class: "asking", "data-spoken": "" }, next.text, next.most > 1 && el("small", {}, count)),
    next.cards.some((card) => !held.includes(card)) && packGrid(game.pack, chosen, tapCard, next.cards),
    (next.choices.length > 0 || done) && box("choices", choices, unnamed, done),
  ];
}

/** Return a turn at which several cards are first chosen, and then confirmed. */
export function turnOf(next, kept, keep, take, advice) {
  const chosen = chosenFor(kept, next);
  const tapCard = (card) => (next.most > 1 ? keep(toggled(chosen, card, next.most)) : take(stepOf(next, [card])));
  return { next, chosen, advice, take, tapCard, confirm: () => take(stepOf(next, chosen)) };
}

/** `centre` goes below the trick. With `backs`, the other hands are drawn face down. */
export function seatTable(view, seat, game, turn, { plaque, centre, told = [], backs = false }) {
  const { next, chosen, advice, tapCard } = turn;
  const rows = advice && next?.most === 1 ? rowsOf(advice) : [];
  const advised = advice ? stepsOf(advice.choices[0]).join(" ") : "";
  const isChoosing = Boolean(next?.cards.some((card) => [...view.hand, ...(view.face_up[seat] ?? [])].includes(card)));
  function draw(card) {
    if (!next?.cards.includes(card))
      return cardFace(card, isChoosing ? { class: "barred", note: "cannot be chosen now" } : {});
    const valued = rows.find((row) => !row.then.length && [row.action.slice(-2), ...row.equals].includes(card));
    const isBest = advised.includes(card);
    return cardFace(card, {
      action: () => tapCard(card),
      badge: valued && lossMark(valued),
      note: isBest ? "best" : valued && `loses ${valued.loses.toFixed(1)}`,
      class: isBest && "best",
      "aria-pressed": next.most > 1 ? chosen.includes(card) : null,
      "data-next": "",
    });
  }
  function seatBox(owner) {
    const isOwn = owner === seat;
    const under = (card) => view.covering[owner].includes(card) && el("span", { class: "card down" });
    const piles = view.face_up[owner]?.map((card) => pile(isOwn ? draw(card) : cardFace(card), under(card)));
    const size = view.to_play === null && view.seats.length ? 0 : view.hand_sizes[owner];
    const hidden = Array.from({ length: size }, () => el("i"));
    const isTurn = isOwn ? Boolean(next?.phase || isChoosing || backs) : view.to_play === owner;
    const back =
      backs && !isOwn && el("div", { class: "backs", role: "img", "aria-label": plural(size, "card") }, hidden);
    const cards = (isOwn || piles) && holding(isOwn ? view.hand : [], draw, piles);
    return seatOf(owner, view, [isTurn && "turn", isOwn && "own"], null, back, cards);
  }
  const others = view.players.slice(1).map((_, before) => seatBox((seat + before + 1) % view.players.length));
  const isEarly = words(view.played).length < view.players.length;
  const lately = isEarly && told.length > 0 && storyList(told.slice(-MOST_TOLD));
  const question = asking(turn, view, seat, game);
  const trick = (view.to_play !== null || view.seats.length > 0) && trickCards(view, seat);
  const isSandThere = view.sand.length > 0 && !view.events.some(({ verb }) => verb === "take");
  return el(
    "section",
    { class: ["felt one-seat", backs && "roomy"], "aria-label": "The table" },
    box("across", others),
    middle(plaque, centreOf(trick, centre), isSandThere && kittyOf(game.kitty_name, view.sand)),
    // Among bots the questions come and go quickly, and the player's cards must not move with them.
    backs ? [question ?? para("asking", "\u00a0"), seatBox(seat), lately] : [lately, question, seatBox(seat)],
  );
}

export function storyList(sentences) {
  const items = sentences.map((each) => el("li", {}, each));
  return el("ol", { class: "story" }, items);
}

export function soFarPanel(view, told) {
  const tricks = view.seats.length > 0 && trickTable(view.players, movesOf(view));
  return (told.length > 0 || tricks) && panel("This hand", storyList(told), tricks);
}

/** Return a table from the service as the `view` that other questions take. */
export const viewIn = ({ record, standing, next, ...view }) => view;
