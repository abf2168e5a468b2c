// "My cards": the steps that one player has seen at a real table. The service says what each next step may be.

import { toldOf } from "./questions.js";
import { unlessRefused } from "./requests.js";
import { newHand, onHand, toggled, words } from "./state.js";

export const isPlayed = (step) => /^.[SHDC]$/.test(step);

/** Return the cards chosen so far for the step that is `next`. */
export const chosenFor = (chosen, next) => chosen.filter((card) => next?.cards.includes(card)).slice(0, next?.most);
export const stepOf = (next, cards) => [next.verb, ...cards].join(" ").trim();

/** Return the step if this card completes it, and else the cards chosen. */
export function tapped(chosen, next, card) {
  const cards = toggled(chosen, card, next.most);
  return cards.length === next.most && cards !== chosen ? { step: stepOf(next, cards) } : { chosen: cards };
}

/** A step of several cards comes back with them chosen, so that one can be put right. */
function reopened(step) {
  const [, ...cards] = words(step);
  return cards.length > 1 ? cards : [];
}

export function takeBack({ steps, chosen, later, tricks }) {
  if (tricks) return { tricks: null };
  if (chosen.length) return { chosen: chosen.slice(0, -1) };
  return {
    steps: steps.slice(0, -1),
    chosen: reopened(steps.at(-1)),
    later: later.length ? [steps.at(-1), ...later] : [],
  };
}

/** Go back to a step. It and those after it wait in `later`. */
export const correct = ({ steps, later }, place) => ({
  steps: steps.slice(0, place),
  later: [...steps.slice(place), ...later],
  chosen: reopened(steps[place]),
});

/** Return the `steps` with as many of the `later` ones as fit. The rest go on waiting. */
export async function rejoined(ask, hand, game, steps, later) {
  const first = (count) => [...steps, ...later.slice(0, count)];
  const fit = (count) => unlessRefused(ask("view", toldOf({ ...hand, steps: first(count) }, game)));
  let [least, most] = [0, later.length];
  for (let count = most; least < most; count = Math.ceil((least + most) / 2)) {
    if (await fit(count)) least = count;
    else most = count - 1;
  }
  return { steps: first(least), later: later.slice(least), chosen: [] };
}

/** The new steps replace the first that waits or, if more fit that way, come before it: one had been left out. */
export async function corrected(ask, hand, game, steps) {
  const start = [...hand.steps, ...steps];
  const instead = await rejoined(ask, hand, game, start, hand.later.slice(steps.length));
  const before = instead.later.length > 0 && (await rejoined(ask, hand, game, start, hand.later));
  return onHand(before && before.later.length < instead.later.length ? before : instead);
}

/** Return the evening's next hand. If it has been begun, it only gets the score as that now stands. */
export function nextHand(shelf, hand, { standing, next_hand: next }) {
  const moved = (bySeat) => standing.next.seating.map((seat) => bySeat[seat]);
  const rows = [...hand.sheet, ...standing.hands];
  const sheet = rows.map(({ number, tricks, up }) => ({ number, tricks: moved(tricks), up: moved(up) }));
  const carried = { sheet, score: next.score, before: next.hands_before, spent: next.all_spent };
  const begun = shelf.all("hand").find(({ previous }) => previous === hand.id);
  if (begun) return { ...begun, ...carried, up: begun.steps.length ? begun.up : next.up };
  // Seats move round, so a role will no longer do for a name.
  const after = (seat) => (seat - hand.seat + next.players.length) % next.players.length;
  const names = next.players.map(
    (_, seat) => hand.players[seat] || (after(seat) ? `Player ${after(seat) + 1}` : "You"),
  );
  const table = { game: hand.game, options: hand.options, players: moved(names), seat: next.seat, up: next.up };
  return newHand("mine", { ...table, ...carried, previous: hand.id });
}
