// "My cards only": the steps that one player has seen. The service says what each next step may be.

import { keep, keptFor, toggled, words } from "./state.js";

/** Make a change of the whole state out of the keys that a function of `mine` returns. */
export const onMine = (change) => (state) => {
  const { mine } = keptFor(state);
  return keep(state, { mine: { ...mine, ...change(mine) } });
};

export const take = (mine, ...steps) => ({ steps: [...mine.steps, ...steps], chosen: [] });

/** Return the cards chosen so far for the step that is `next`. */
export const chosenFor = (mine, next) => mine.chosen.filter((card) => next.cards.includes(card)).slice(0, next.most);

export const confirm = (mine, next, cards = chosenFor(mine, next)) =>
  take(mine, [next.verb, ...cards].join(" ").trim());

/** The step is taken with its last card. */
export function tap(mine, next, card) {
  const chosen = toggled(chosenFor(mine, next), card, next.most);
  return chosen.length === next.most ? confirm(mine, next, chosen) : { chosen };
}

/** A step of several cards comes back with them chosen, so that one can be put right. */
export function takeBack(mine) {
  if (mine.chosen.length) return { chosen: [] };
  const [, ...cards] = words(mine.steps.at(-1));
  return { steps: mine.steps.slice(0, -1), chosen: cards.length > 1 ? cards : [] };
}
