// The Review screen: how each seat's prospects moved, and which choices cost tricks.

import { lineInView, show, tryLine } from "../model/lines.js";
import { playedHand, withCopy } from "../model/opening.js";
import { questionsFor, toldOf } from "../model/questions.js";
import { isPending } from "../model/requests.js";
import { namesOr, onHand, words } from "../model/state.js";
import { suitText } from "../parts/cards.js";
import { rangeChart } from "../parts/chart.js";
import { boardOf, button, choiceOf, el, hint, narrow, panel, row } from "../parts/elements.js";
import { luckPanel, mistakesPanel, startPanel } from "../parts/mistakes.js";
import { gameOf } from "../parts/pickers.js";
import { settingsPanel } from "../parts/settings.js";
import { trickTable } from "../parts/tricks.js";
import { saveButton } from "../parts/variations.js";
import { message, noPosition, waiting } from "../parts/waiting.js";

const LINES = [
  ["main", "The hand as played"],
  ["variation", "The variation"],
];

export function reviewScreen(board, games) {
  const { hand, reviewing } = board.state;
  if (hand.kind !== "deal") return ownReview(board, gameOf(hand, games));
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
      button("Go to the table", () => board.go("play")),
    );
  }
  const { layout, discard, play, players } = questionsFor(board, line);
  if (!layout.answer) return noPosition(board, layout);
  if (!line.trump)
    return noPosition(board, { error: { kind: "refused", message: "cards have been played, but there is no trump" } });
  const game = gameOf(layout.answer, games);
  let told = toldOf({ ...hand, players }, game, line);
  const written = told.record && board.want("record", told);
  const missing = play ? written && !written.answer && written : discard;
  if (written?.answer) told = { record: written.answer.record };
  const atTable = (change) => (state) => ({ ...onHand(change)(state), view: "play", reviewing: "main" });
  const how = { game, players, chooser, place, atTable, isWhole: layout.answer.needs !== null };
  return missing ? message("Review", waiting(missing, "Reading the hand", players)) : wholeReview(board, told, how);
}

/** One player's steps, or a memory. The open table is for when every card is named, and is a hand of its own. */
function ownReview(board, game) {
  const { hand } = board.state;
  const [told, players] = [toldOf(hand, game), namesOr(hand.players, game.players)];
  const seen = hand.kind === "mine" && board.want("view", told);
  if (seen && !seen.answer) return noPosition(board, seen, players);
  if (seen && !seen.answer.trump) return message("Nothing has been played yet");
  if (seen?.answer?.deal) {
    const opened = withCopy(board.shelf, playedHand(seen.answer), "play");
    return wholeReview(board, told, {
      game,
      players,
      place: 0,
      atTable: (change) => (state) => onHand(change)(opened(state)),
    });
  }
  const judged = board.want("lessons", { ...told, blind: true });
  return narrow(
    "review",
    mistakesPanel(board, [], judged, players),
    panel("With all cards in view", hint("The charts and the bad luck need every card of the hand by name.")),
    row(saveButton(board, game)),
  );
}

/** Three questions in turn, each slower than the last: the cards, what each player knew, and the other trumps. */
function wholeReview(board, told, { game, players, chooser, place, atTable, isWhole }) {
  const quick = board.want("review", { ...told, cards_only: true, exact_only: true });
  const review = quick.answer;
  // What each player knew can still be judged if the exact search is stopped, or takes too long.
  const how = review ? { cards_only: true } : ["late", "stopped"].includes(quick.error?.kind) && { blind: true };
  const judged = how && board.want("lessons", { ...told, seat: board.state.hand.seat, ...how });
  const solved = isWhole && review && judged.answer && board.want("review", { ...told, exact_only: true });
  const moves = review?.cards.map((verdict, at) => {
    const played = [...words(review.played).slice(0, at + 1), ...verdict.punished_by];
    const punished = (hand) => tryLine(hand, { ...hand.lines[place], played }, at + 1);
    const marked = (card) => (state) => ({ ...state, better: card && { card, played: played.slice(0, at) } });
    return {
      ...verdict,
      at,
      explanation: review.explanations[at],
      tryAgain: (better) =>
        board.look((state) => marked(better ?? null)(atTable((now) => show(now, place, at))(state))),
      punish:
        verdict.punished_by.length > 0 &&
        (() => board.change(atTable((hand) => ({ ...punished(hand), runsTo: played.length })))),
    };
  });
  // Nothing is drawn below an answer that is still to come, so nothing jumps when it does.
  const isJudged = review && !isPending(judged);
  const links = moves?.map((move) => ({ ...move, action: () => move.tryAgain() }));
  const advice = hint("The card led is underlined. Tap any card to go back to just before it.");
  const tricks = () => panel("Every trick", trickTable(players, links), advice);
  const title = review ? ["The hand in ", suitText(review.trump)] : "Review";
  const top = panel(title, chooser, waiting(quick, "Judging every card", players), review && charts(review, moves));
  const beside = [judged && mistakesPanel(board, moves ?? [], judged, players), isJudged && luckPanel(moves, judged)];
  const start = solved && startPanel(board, solved, told);
  const below = [isJudged && tricks(), settingsPanel(board, game), row(saveButton(board, game)), start];
  return boardOf("review", "", top, beside, below);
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
      review.players.length > 2 && key("band", "with help from the others"),
      hasQuotas && key("quota", "quota"),
      key("slip", "sure tricks given up: tap to try again"),
      hasQuotas && key("slip grave", "the same, and it put the quota at risk"),
    ),
  ];
}
