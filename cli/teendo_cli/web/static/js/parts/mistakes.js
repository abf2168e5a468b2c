// A review's findings in words: the mistakes on what each player knew, and what shows only with all cards in view.

import { begin, chooseTrump } from "../model/lines.js";
import { onHand, words } from "../model/state.js";
import { cardsText, suitText } from "./cards.js";
import { button, el, hint, panel, row } from "./elements.js";
import { waiting } from "./waiting.js";

const LUCK = {
  sound: "Bad luck: nothing in sight pointed to a better card.",
  unclear: "Whether it was wrong on what they knew is too close to tell.",
};

/** `judged` is the request that judges every choice on what its player knew. */
export function mistakesPanel(board, moves, judged) {
  if (!judged.answer) return panel("Mistakes", waiting(judged, "Judging what each player knew"));
  const { mistakes, notes, decisions, trump } = judged.answer;
  const items = mistakes.map(({ action, best, text, why, loss }) => {
    const move = moves.find(({ card }) => card === action);
    const buttons = move ? cardButtons(move) : tryButton(board, trump, best);
    return item(
      el("span", { class: "loss" }, loss.toFixed(1)),
      el("p", {}, text),
      el("p", { class: "why" }, why),
      buttons,
    );
  });
  return panel(
    "Mistakes",
    decisions.length > 0 &&
      hint(items.length ? "Judged on what each player knew, the worst first." : "None, on what each player knew."),
    items.length > 0 && el("ol", { class: "mistakes" }, items),
    notes.map((note) => hint(note)),
  );
}

/** The cards that gave up a sure trick and are not among the mistakes. */
export function luckPanel(moves, judged) {
  const { mistakes = [], decisions = [] } = judged.answer ?? {};
  const costly = moves.filter((move) => move.cost);
  const items = costly
    .filter(({ card }) => !mistakes.some(({ action }) => action === card))
    .map((move) => {
      const decision = decisions.find(({ action }) => action === move.card);
      const luck = decision && LUCK[decision.sound ? "sound" : "unclear"];
      const slip = el("span", { class: ["slip", move.threw_away_quota && "grave"] }, `−${move.cost}`);
      return item(slip, el("p", {}, move.explanation), luck && el("p", { class: "why" }, luck), cardButtons(move));
    });
  const none = costly.length ? "Only the mistakes gave up a sure trick." : "Nobody gave up a sure trick.";
  return panel("With all cards in view", items.length ? el("ol", { class: "mistakes" }, items) : hint(none));
}

/** `solved` is the request that solves the other trumps and discards. */
export function startPanel(board, solved) {
  const { call, discard, players, trump } = solved.answer ?? {};
  function choiceItem({ seat, cost, guarantee, better, ...verdict }, verb, text) {
    const chosen = [`${players[seat]}'s ${verb}, `, text(verdict[verb]), `, made sure of ${guarantee}. `];
    if (!cost) return item(null, el("p", {}, chosen, "No other was sure of more."));
    const instead = ["With all cards in view, ", text(better[0]), ` was sure of ${guarantee + cost}.`];
    return item(null, el("p", {}, chosen, instead), tryButton(board, trump, `${verb} ${better[0]}`));
  }
  const items = [
    call && choiceItem(call, "trump", suitText),
    discard && choiceItem(discard, "discard", (cards) => cardsText(words(cards))),
  ];
  return panel(
    "The start, in hindsight",
    waiting(solved, "Solving the other trumps"),
    el("ol", { class: "mistakes" }, items),
  );
}

const item = (badge, ...text) => el("li", {}, badge, el("div", {}, text));

function cardButtons({ card, tryAgain, punish }) {
  return row(
    button("Try again", tryAgain, { "data-key": `try ${card}` }),
    punish && button("Show the punishment", punish, { "data-key": `punish ${card}` }),
  );
}

/** A trump can be tried, and so can a discard, except in a record's hand: that is on the table as it was after it. */
function tryButton(board, trump, action) {
  const [verb, ...what] = words(action);
  const tried = {
    trump: (hand) => chooseTrump(hand, what[0], []),
    discard: !board.state.hand.record && ((hand) => begin(hand, trump, what)),
  }[verb];
  const open = () => board.change((state) => ({ ...onHand(tried)(state), view: "play" }));
  return tried && row(button(`Try that ${verb}`, open));
}
