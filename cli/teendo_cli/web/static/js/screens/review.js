// The Review screen: how each seat's prospects moved, and which choices cost tricks.

import { lineInView, show, tryLine } from "../model/lines.js";
import { aboutRecord, questionsFor } from "../model/questions.js";
import { onHand, words } from "../model/state.js";
import { suitText } from "../parts/cards.js";
import { rangeChart } from "../parts/chart.js";
import { button, choiceOf, el, hint, panel, row } from "../parts/elements.js";
import { mistakesPanel, startPanel } from "../parts/mistakes.js";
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

  const { quick, full } = reviews(board, line, questions);
  const review = quick.answer;
  const moves = review?.cards.map((verdict, at) => ({
    ...verdict,
    at,
    explanation: review.explanations[at],
    tryAgain: () => board.look((state) => atTable(onHand((now) => show(now, place, at))(state))),
    punish: () => board.attempt("punish", (ask) => punishment(ask, questions.play, line, at, verdict.seat)),
  }));
  return el(
    "div",
    { class: "review" },
    el(
      "div",
      { class: "column" },
      panel(
        review ? ["The hand in ", suitText(review.trump)] : "Review",
        chooser,
        waiting(quick, "Judging every card"),
        review && charts(review, moves),
      ),
    ),
    el(
      "div",
      { class: "column" },
      review && [
        mistakesPanel(board, review, moves, full),
        review.needs.some((need) => need !== null) && startPanel(board, full),
      ],
    ),
    el(
      "div",
      { class: "column" },
      review &&
        panel(
          "Every trick",
          trickTable(
            players,
            moves.map((move) => ({ ...move, action: move.tryAgain })),
          ),
          hint("The card led is underlined. Tap any card to go back to just before it."),
        ),
      handSettings(board, gameNamed(games, layout.answer.game)),
      saving(board),
      row(saveButton(board, players)),
    ),
  );
}

const atTable = (state) => ({ ...state, view: "play", reviewing: "main" });

/** The cards alone are judged quickly. The trump, the discard and what each player knew follow in `full`. */
function reviews(board, line, { discard, play, players }) {
  if (!play) return { quick: discard };
  let question = aboutRecord(board.state.hand, line, players);
  if (question.record) {
    const written = board.want("record", question);
    if (!written.answer) return { quick: written };
    question = { record: written.answer.record };
  }
  const quick = board.want("review", { ...question, cards_only: true });
  return { quick, full: quick.answer && board.want("review", { ...question, hindsight: true }) };
}

/** Put on the table, as a variation, how the others hold a player to what their mistake left them. */
async function punishment(ask, play, line, at, seat) {
  const answer = await ask("solve", { ...play, played: line.played.slice(0, at + 1).join(" "), seat });
  const { played, tricks } = answer.line_of_play;
  const notice = `Step forward to see the best play from here. It holds that player to ${tricks[seat]}.`;
  return (state) => ({
    ...atTable(onHand((hand) => tryLine(hand, { ...line, played: words(played) }, at + 1))(state)),
    notice,
  });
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
