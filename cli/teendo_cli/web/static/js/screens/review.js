// The Review screen: how each seat's prospects moved, and which choices cost tricks.

import { lineInView, show, step, tryLine } from "../model/lines.js";
import { aboutRecord, questionsFor } from "../model/questions.js";
import { isPending } from "../model/requests.js";
import { onHand } from "../model/state.js";
import { suitText } from "../parts/cards.js";
import { rangeChart } from "../parts/chart.js";
import { button, choiceOf, el, hint, panel, row } from "../parts/elements.js";
import { luckPanel, mistakesPanel, startPanel } from "../parts/mistakes.js";
import { gameNamed } from "../parts/pickers.js";
import { handSettings } from "../parts/settings.js";
import { trickTable } from "../parts/tricks.js";
import { saveButton, saving } from "../parts/variations.js";
import { message, noDeal, noPosition, waiting } from "../parts/waiting.js";

const LINES = [
  ["main", "The hand as played"],
  ["variation", "The variation"],
];

export function reviewScreen(board, games) {
  const { hand, reviewing } = board.state;
  if (!hand) return noDeal(board);
  const hasVariation = hand.line > 0 && lineInView(hand).played.length > 0;
  const place = hasVariation && reviewing === "variation" ? hand.line : 0;
  const line = hand.lines[place];
  const chooser =
    hasVariation && choiceOf("Line to review", LINES, reviewing, (which) => board.look({ reviewing: which }));
  if (!line.played.length) {
    const advice = hint("Play some cards, or load a record, and see here which of them cost tricks.");
    return message(
      "Nothing has been played yet",
      chooser,
      advice,
      button("Go to the table", () => board.look({ view: "play" })),
    );
  }
  const questions = questionsFor(board, line);
  const { layout, players } = questions;
  if (!layout.answer) return noPosition(board, layout);
  if (!line.trump)
    return noPosition(board, { error: { kind: "refused", message: "cards have been played, but there is no trump" } });

  const { quick, judged, solved } = reviews(board, line, questions);
  const review = quick.answer;
  const moves = review?.cards.map((verdict, at) => ({
    ...verdict,
    at,
    explanation: review.explanations[at],
    tryAgain: () => board.look(atTable((now) => show(now, place, at))),
    punish: verdict.punished_by.length > 0 && (() => punish(board, line, at, verdict.punished_by)),
  }));
  // Nothing is drawn below an answer that is still to come, so nothing jumps when it does.
  const isJudged = review && !isPending(judged);
  const tricks = () =>
    panel(
      "Every trick",
      trickTable(
        players,
        moves.map((move) => ({ ...move, action: move.tryAgain })),
      ),
      hint("The card led is underlined. Tap any card to go back to just before it."),
    );
  const title = review ? ["The hand in ", suitText(review.trump)] : "Review";
  return el(
    "div",
    { class: "review" },
    el(
      "div",
      { class: "column" },
      panel(title, chooser, waiting(quick, "Judging every card"), review && charts(review, moves)),
    ),
    el("div", { class: "column" }, review && mistakesPanel(board, moves, judged), isJudged && luckPanel(moves, judged)),
    el(
      "div",
      { class: "column" },
      isJudged && tricks(),
      handSettings(board, gameNamed(games, layout.answer.game)),
      saving(board),
      row(saveButton(board, players)),
      solved && startPanel(board, solved),
    ),
  );
}

const atTable = (change) => (state) => ({ ...onHand(change)(state), view: "play", reviewing: "main" });

/** Three questions in turn, each slower than the last: the cards, what each player knew, and the other trumps. */
function reviews(board, line, { discard, layout, play, players }) {
  if (!play) return { quick: discard };
  let question = aboutRecord(board.state.hand, line, players);
  if (question.record) {
    const written = board.want("record", question);
    if (!written.answer) return { quick: written };
    question = { record: written.answer.record };
  }
  const quick = board.want("review", { ...question, cards_only: true, exact_only: true });
  const judged = quick.answer && board.want("review", { ...question, cards_only: true });
  const isWhole = layout.answer.needs !== null;
  const solved = isWhole && judged?.answer && board.want("review", { ...question, exact_only: true });
  return { quick, judged, solved };
}

/** Put the cards that punish a mistake on the table as a variation, and play them one by one. */
function punish(board, line, at, cards) {
  const played = [...line.played.slice(0, at + 1), ...cards];
  board.change(atTable((hand) => tryLine(hand, { ...line, played }, at + 1)));
  board.repeat(
    onHand((hand) => step(hand, 1)),
    cards.length,
  );
}

function charts(review, moves) {
  const key = (kind, text) => el("li", {}, el("i", { class: ["key", kind] }), text);
  const hasQuotas = review.needs.some((need) => need !== null);
  return [
    hint("Each player's tricks, from the first trick on the left to the last on the right."),
    review.players.map((_, seat) => rangeChart(review, moves, seat)),
    el(
      "ul",
      { class: "legend" },
      key("sure", "sure tricks"),
      review.players.length > 2 && key("band", "at most, with help"),
      hasQuotas && key("quota", "quota"),
      key("slip", "sure tricks given up: tap to try again"),
      hasQuotas && key("slip grave", "the same, and it put the quota at risk"),
    ),
  ];
}
