// The Table screen: a deal with every card in view, and its buttons, the trump table and the play so far.

import { backToMain, chooseTrump, lineInView, play, step } from "../model/lines.js";
import { reviseHand } from "../model/opening.js";
import { ownRow, positionInView, questionsFor, solution } from "../model/questions.js";
import { isBrief } from "../model/requests.js";
import { onHand, words } from "../model/state.js";
import { cardsText, cardText, mark } from "../parts/cards.js";
import { discardChooser, kittyCorner, startChoosing } from "../parts/discard.js";
import { boardOf, box, button, choiceOf, el, hint, panel, para, row } from "../parts/elements.js";
import { centreOf, felt, news, plaqueOf, trickCards, trickNews } from "../parts/felt.js";
import { gameOf } from "../parts/pickers.js";
import { rulesInForce, settingsPanel } from "../parts/settings.js";
import { trumpButtons, trumpTable } from "../parts/trumps.js";
import { linesPanel, saveButton } from "../parts/variations.js";
import { noPosition, waiting } from "../parts/waiting.js";
import { memoryScreen } from "./memory.js";

const PAUSE_MS = 900;
const VALUES = [
  ["guaranteed", "Sure tricks"],
  ["selfish", "Each for themselves"],
];

export function playScreen(board, games) {
  const { hand } = board.state;
  if (hand.kind === "memory") return memoryScreen(board, gameOf(hand, games));
  const line = lineInView(hand);
  const questions = questionsFor(board, line);
  const { layout, dealt, discard, players } = questions;
  if (!layout.answer) return noPosition(board, layout);
  const shown = positionInView(board, questions);
  if (shown.request.error?.kind === "refused") {
    const leave = hand.line > 0 && button("Back to the hand as played", () => board.look(onHand(backToMain)));
    const mend = button("Keep what fits", () => board.attempt("mend", (ask) => reviseHand(ask, hand, {})));
    return noPosition(board, shown.request, players, leave, mend);
  }
  if (isBrief(shown.request)) return null;

  if (hand.at < hand.runsTo)
    board.soon(
      hand.at,
      PAUSE_MS,
      onHand((now) => ({ ...step(now, 1), runsTo: now.runsTo })),
    );

  // After a full caught only its player has an aim, and the call is no longer the caller's.
  const recorded = hand.record && board.want("record", { record: hand.record }).answer;
  const caught = recorded?.needs.includes(null) ? recorded.needs.findIndex((need) => need !== null) : null;
  const position = { ...shown.position, players, ...(caught !== null && { needs: recorded.needs }) };
  const game = gameOf(position, games);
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
    suit !== trump && board.change(onHand((now) => chooseTrump(now, suit, words(table.answer?.trumps[suit]?.discard))));

  const best = caught === null ? table.answer?.call : null;
  let centre = trumpButtons(players[game.caller], game.calls, best, choose);
  if (position.seats) {
    const review = () => board.look({ view: "review", reviewing: hand.line ? "variation" : "main" });
    const afterwards = position.to_play === null && button("Review this hand", review, { "data-next": "" });
    centre = centreOf(trickCards(position), news(trickNews(position)), afterwards);
  } else if (line.trump) centre = centreOf(discard?.error && button("Choose a discard", startChoosing(board, [])));
  const unusual = [
    position.leader > 0 && `${players[position.leader]} leads first`,
    ...(caught === null ? rulesInForce(board, game) : [`${players[caught]} went full caught`]),
  ];
  const plaque = plaqueOf(game, position, unusual.filter(Boolean));
  const status =
    waiting(discard, "Working out the discard") ??
    (solved ? solving(solved, "Valuing the cards") : !line.trump && solving(table, "Solving every trump"));
  const { better } = board.state;
  const betterCard =
    better &&
    String(better.played) === String(line.played.slice(0, hand.at)) &&
    position.legal?.includes(better.card) &&
    better.card;
  const pointer =
    betterCard && para("note", "On what its player knew, ", cardText(betterCard), " was the better card.");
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
            better: betterCard,
            corner: kittyCorner(board, questions, game),
          }),
          line.trump &&
            controls(
              board,
              waiting(shown.request, "Waiting for the solver") ?? pointer,
              values?.best && (() => playCard(values.best)),
            ),
        ];

  const own = ownRow(board, questions, table, trump);
  const trumps = panel(
    "Trump table",
    line.trump && solving(table, "Solving every trump"),
    table.answer && trumpTable(table, own, position, { best, chosen: trump, chooseTrump: choose }),
    own && solving(own, "Solving this discard"),
  );
  const goTo = (label, view) => button(label, () => board.go(view));
  const below = [
    numbersPanel(board, position, selfish, hasBystander),
    settingsPanel(board, game),
    row(saveButton(board, game), goTo("Change the cards", "edit"), goTo("New deal", "deal")),
  ];
  const lead = headline((line.trump ? solved : table)?.answer, layout.answer.players, players, caught);
  const beside = [trumps, line.trump && linesPanel(board, questions)];
  return boardOf("open", `${trump} ${hand.line}`, [box("headline", status || lead), cloth], beside, below);
}

const inOneWord = (text) =>
  text.replace(/the (\d+) needed/, "the quota of $1").replace(/needs (\d+)/, "has a quota of $1");
const toYou = (_, verb) => `You ${verb === "is" ? "are" : "have"}`;

/** The service's verdict. It is asked for without the names, so that typing one starts no search. */
function headline(answer, roles, players, caught) {
  const named = (text) => text.replace(/\p{L}+/gu, (word) => players[roles.indexOf(word)] ?? word);
  const sentences = (answer?.verdict ?? []).filter((text) => caught === null || text.includes(roles[caught]));
  const [first, ...others] = sentences.map((text) => named(inOneWord(text)).replace(/\bYou (is|has)/, toYou));
  return el("p", {}, el("b", {}, first), " ", !answer?.trump && others.join(" "));
}

function valuesFrom({ answer, selfish }) {
  const { marks, guaranteed, at_most, tricks } = answer;
  if (selfish) return { marks, tricks, cards: answer.selfish_cards, best: answer.best_selfish_card };
  return { marks, guaranteed, at_most, cards: answer.cards, best: answer.best_card };
}

/** Until each for themselves is solved, and if it cannot be, the guaranteed tricks stand in. */
function solving({ request, isFallback }, doing) {
  if (!isFallback) return waiting(request, doing);
  if (request.error?.kind !== "late") return waiting(request, "Sure tricks for now");
  return para("note", "Too many cards are left to solve each for themselves. These are the sure tricks.");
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
      "data-repeats": "",
    });
  const hasMore = hand.at < lineInView(hand).played.length;
  return box(
    "controls",
    status,
    hand.line > 0 &&
      box(
        "variation",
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
  const marks = { "+1": "one better", "=": "quota", "-1": "one worse" };
  const keys = needs && Object.entries(marks).map(([sign, text]) => el("li", {}, mark(sign), text));
  return panel(
    "What the numbers mean",
    hasBystander && choiceOf("Kind of value", VALUES, board.state.values, (values) => board.look({ values })),
    hint(meaning, !needs && " This is only the end of a hand, so there are no quotas."),
    el("ul", { class: "legend" }, keys, el("li", {}, el("span", { class: "star" }, "★"), "best")),
    sevens.length > 0 && hint(cardsText(sevens), " are the top trumps, in that order, and belong to no other suit."),
  );
}
