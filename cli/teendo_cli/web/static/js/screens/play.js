// The Play screen: the table and its buttons, with the trump table and the play so far beside it.

import { backToMain, chooseTrump, lineInView, play, step } from "../model/lines.js";
import { ownRow, positionInView, questionsFor, solution } from "../model/questions.js";
import { isBrief } from "../model/requests.js";
import { newLine, onHand, words } from "../model/state.js";
import { cardsText, mark } from "../parts/cards.js";
import { discardChooser, kittyCorner, startChoosing } from "../parts/discard.js";
import { button, choiceOf, el, hint, panel, row } from "../parts/elements.js";
import { centreOf, felt, news, plaqueOf, trickCards, trickNews } from "../parts/felt.js";
import { gameNamed } from "../parts/pickers.js";
import { handSettings, rulesInForce, rulesOf } from "../parts/settings.js";
import { trumpButtons, trumpTable } from "../parts/trumps.js";
import { linesPanel, saveButton, saving } from "../parts/variations.js";
import { noDeal, noPosition, waiting } from "../parts/waiting.js";

const VALUES = [
  ["guaranteed", "Guaranteed"],
  ["selfish", "Each for themselves"],
];

export function playScreen(board, games) {
  const { hand } = board.state;
  if (!hand) return noDeal(board);
  const line = lineInView(hand);
  const questions = questionsFor(board, line);
  const { layout, dealt, discard, players } = questions;
  if (!layout.answer) return noPosition(board, layout);
  const shown = positionInView(board, questions);
  if (shown.request.error?.kind === "refused") {
    const restart = () => board.change(onHand((now) => ({ ...now, lines: [newLine()], line: 0, at: 0, record: null })));
    return noPosition(board, shown.request, button("Start the hand again", restart));
  }
  if (isBrief(shown.request)) return null;

  const position = { ...shown.position, players };
  const game = gameNamed(games, position.game);
  const hasBystander = players.length > 2; // Between two players, both kinds of value are the same.
  const selfish = hasBystander && board.state.values === "selfish";
  const isPlaying = Boolean(questions.play && shown.request.answer);
  const solved = isPlaying ? solution(board, shown.question, selfish) : null;
  const values = solved?.answer && valuesFrom(solved);
  const table = solution(board, dealt, selfish);
  const trump = position.trump ?? line.trump;

  // A card counts only in the position in which it was offered.
  const isInView = (now) => now.at === hand.at && lineInView(now) === line;
  const playCard = (card) =>
    board.change(onHand((now) => (isInView(now) ? play(now, card, words(discard?.answer.discard)) : now)));
  const choose = (suit) =>
    suit !== trump && board.change(onHand((now) => chooseTrump(now, suit, words(table.answer?.trumps[suit].discard))));

  let centre = trumpButtons(players[game.caller], table.answer?.best_trump, choose);
  if (position.seats) {
    const review = () => board.look({ view: "review", reviewing: hand.line ? "variation" : "main" });
    const afterwards = position.to_play === null && button("Review this hand", review, { "data-next": "" });
    centre = centreOf(trickCards(position), news(trickNews(position)), afterwards);
  } else if (line.trump) centre = centreOf(discard?.error && button("Choose a discard", startChoosing(board, [])));
  const unusual = [
    position.leader > 0 && `${players[position.leader]} leads first`,
    ...rulesInForce(rulesOf(board, game.game, hand.options).answer),
  ];
  const plaque = plaqueOf(game, position, unusual.filter(Boolean));
  const status =
    waiting(shown.request, "Waiting for the solver") ??
    waiting(discard, "Working out the discard") ??
    (solved ? solving(solved, "Valuing the cards") : null);
  const cloth =
    hand.choice && discard
      ? discardChooser(board, questions, game)
      : [
          felt({
            position,
            values,
            play: isPlaying && playCard,
            plaque,
            centre,
            corner: kittyCorner(board, questions, game),
          }),
          line.trump && controls(board, status, values?.best && (() => playCard(values.best))),
        ];

  const own = ownRow(board, questions, table, trump);
  return el(
    "div",
    { class: "board", "data-scene": `${trump} ${hand.line}` },
    el("div", { class: "table" }, cloth),
    el(
      "div",
      { class: "beside" },
      panel(
        "Trump table",
        solving(table, "Solving all four trumps"),
        table.answer && trumpTable(table, own, position, { caller: game.caller, chosen: trump, chooseTrump: choose }),
        own && solving(own, "Solving this discard"),
      ),
      line.trump && linesPanel(board, questions),
    ),
    el(
      "div",
      { class: "below" },
      numbersPanel(board, position, selfish, hasBystander),
      handSettings(board, game),
      saving(board),
      row(
        saveButton(board, players),
        button("Change the cards", () => board.look({ view: "edit" })),
        button("New deal", () => board.look({ view: "deal" })),
      ),
    ),
  );
}

function valuesFrom({ answer, selfish }) {
  const { marks, guaranteed, at_most, tricks } = answer;
  if (selfish) return { marks, tricks, cards: answer.selfish_cards, best: answer.best_selfish_card };
  return { marks, guaranteed, at_most, cards: answer.cards, best: answer.best_card };
}

/** Until each for themselves is solved, and if it cannot be, the guaranteed tricks stand in. */
function solving({ request, isFallback }, doing) {
  if (!isFallback) return waiting(request, doing);
  if (request.error?.kind !== "late") return waiting(request, "Guaranteed tricks for now");
  return el(
    "p",
    { class: "note" },
    "Too many cards are left to solve each for themselves. These are the guaranteed tricks.",
  );
}

function controls(board, status, playBest) {
  const { hand } = board.state;
  // A step counts from the state, not from what is drawn, so that none is lost while an answer is on its way.
  const control = (label, sign, key, by, isPossible) =>
    button(sign, isPossible && (() => board.look(onHand((now) => step(now, by)))), {
      "aria-label": label,
      title: label,
      "aria-keyshortcuts": key,
      class: "step",
    });
  const hasMore = hand.at < lineInView(hand).played.length;
  return el(
    "div",
    { class: "controls" },
    status,
    hand.line > 0 &&
      el(
        "div",
        { class: "variation" },
        el("span", {}, "A variation"),
        button("Back to the hand as played", () => board.look(onHand(backToMain)), { "aria-keyshortcuts": "M" }),
      ),
    row(
      control("First lead", "«", "Home", -Infinity, hand.at > 0),
      control("Previous card", "‹", "ArrowLeft", -1, hand.at > 0),
      control("Next card", "›", "ArrowRight", 1, hasMore),
      control("Last card", "»", "End", Infinity, hasMore),
      button("Best card", playBest, { "aria-keyshortcuts": "B", class: "primary" }),
    ),
  );
}

function numbersPanel(board, { needs, high_sevens: sevens = [] }, selfish, hasBystander) {
  const against = hasBystander ? "even if the other two gang up" : "against the best play";
  const meaning = selfish
    ? "The tricks that a player ends with if all take what they can and, given a free choice, hurt the next player."
    : `The tricks that a player is sure of by the end, with all cards open, ${against}.`;
  const marks = { "+1": "one over", "=": "quota", "-1": "one short" };
  const keys = needs && Object.entries(marks).map(([sign, text]) => el("li", {}, mark(sign), text));
  return panel(
    "What the numbers mean",
    hasBystander && choiceOf("Kind of value", VALUES, board.state.values, (values) => board.look({ values })),
    hint(meaning, !needs && " This is only the end of a hand, so there are no quotas."),
    el("ul", { class: "legend" }, keys, el("li", {}, el("span", { class: "star" }, "★"), "best")),
    sevens.length > 0 && hint(cardsText(sevens), " are the top trumps, in that order, and belong to no other suit."),
    el(
      "p",
      { class: "hint keys" },
      "Keys: ← and → step, B plays the best card, M returns to the main line, Ctrl-Z undoes.",
    ),
  );
}
