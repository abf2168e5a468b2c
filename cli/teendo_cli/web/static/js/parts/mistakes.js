// A review's findings in words: the mistakes on what each player knew, and what shows only with all cards in view.

import { begin, chooseTrump } from "../model/lines.js";
import { withCopy } from "../model/opening.js";
import { keepMistake } from "../model/practice.js";
import { unlessRefused } from "../model/requests.js";
import { newHand, newLine, onHand, words } from "../model/state.js";
import { cardsText, suitText, sureOf } from "./cards.js";
import { button, el, hint, panel, para, row } from "./elements.js";
import { waiting } from "./waiting.js";

const LUCK = {
  sound: "Bad luck: nothing in sight pointed to a better card.",
  unclear: "Whether it was wrong on what they knew is too close to tell.",
};

/** The service takes "You" for a name. */
export const spokenTo = (text) => text.replace(/^You's/, "Your").replaceAll("You's", "your");

export const retrying = (id, from) => (state) => ({
  ...state,
  view: "retry",
  retry: { id, from: from ?? state.view, chosen: [] },
});

/** A mistake that is retried joins those that come back in Practice. */
export function mistakeItem(board, mistake, ...buttons) {
  const { action, text, why, loss } = mistake;
  const open = () => board.look(retrying(keepMistake(board, mistake)));
  const retry = button("Retry", open, { "data-key": `retry ${action}` });
  const badge = el("span", { class: "loss" }, loss.toFixed(1));
  return item(badge, el("p", {}, spokenTo(text)), para("why", why), row(retry, buttons));
}

/** `judged` is the request that judges every choice on what its player knew. */
export function mistakesPanel(board, moves, judged, names) {
  if (!judged.answer) return panel("Mistakes", waiting(judged, "Judging what each player knew", names));
  const { mistakes, notes, decisions } = judged.answer;
  const items = mistakes.map((mistake) => {
    const move = moves.find(({ card }) => card === mistake.action);
    return mistakeItem(board, mistake, move && cardButtons(move, mistake.best));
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
      return item(slip, el("p", {}, spokenTo(move.explanation)), luck && para("why", luck), row(cardButtons(move)));
    });
  const none = costly.length ? "Only the mistakes gave up a sure trick." : "Nobody gave up a sure trick.";
  return panel("With all cards in view", items.length ? el("ol", { class: "mistakes" }, items) : hint(none));
}

/** `solved` is the request that solves the other trumps and discards. */
export function startPanel(board, solved, told) {
  const { call, discard, players, trump, caught } = solved.answer ?? {};
  function choiceItem({ seat, cost, guarantee, better, ...verdict }, verb, text) {
    const chosen = [
      spokenTo(`${players[seat]}'s ${verb}, `),
      text(verdict[verb]),
      `, made ${sureOf(trump, guarantee)}. `,
    ];
    if (!cost) return item(null, el("p", {}, chosen, "No other was better."));
    const instead = ["With all cards in view, ", text(better[0]), ` was better by ${cost}.`];
    const start = verb === "trump" ? [better[0], []] : [trump, words(better[0])];
    const tryIt = caught === null && row(button(`Try that ${verb}`, () => tryStart(board, told, start)));
    return item(null, el("p", {}, chosen, instead), tryIt);
  }
  const items = [
    call && choiceItem(call, "trump", suitText),
    discard && choiceItem(discard, "discard", (cards) => cardsText(words(cards))),
  ];
  return panel(
    "The start, in hindsight",
    waiting(solved, "Solving the other trumps"),
    el("ol", { class: "mistakes" }, items),
    waiting(board.attempted("start"), "Laying out the cards"),
  );
}

const item = (badge, ...text) => el("li", {}, badge, el("div", {}, text));

function cardButtons({ card, tryAgain, punish }, better) {
  return [
    button("See all the cards", () => tryAgain(better), { "data-key": `try ${card}` }),
    punish && button("Show the punishment", punish, { "data-key": `punish ${card}` }),
  ];
}

/** The review's figure is for the cards on which trump was called. If the table has others, they are a new hand. */
function tryStart(board, told, [trump, discard]) {
  board.attempt("start", async (ask) => {
    const { hand } = board.state;
    const called = await unlessRefused(ask("record", told));
    const { game, options, players } = hand;
    if (called && called.called_on !== (await ask("position", { deal: hand.deal, game })).deal) {
      const lines = [newLine({ trump, discard })];
      return withCopy(board.shelf, newHand("deal", { deal: called.called_on, game, options, players, lines }), "play");
    }
    const tried = (now) =>
      discard.length ? begin(now, trump, discard) : chooseTrump({ ...now, discards: {} }, trump, []);
    return (state) => ({ ...onHand((now) => ({ ...tried(now), discards: now.discards }))(state), view: "play" });
  });
}
