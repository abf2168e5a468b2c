// The "My cards" screen: one player taps in what they see at a real table, and is advised at each of their turns.

import * as mine from "../model/mine.js";
import { blank } from "../model/places.js";
import { toldOf } from "../model/questions.js";
import { isBrief } from "../model/requests.js";
import { namesOr, onHand } from "../model/state.js";
import { actionText, adviceIn, adviceTable, SEED, stepsOf, verdict } from "../parts/advice.js";
import { cardsText } from "../parts/cards.js";
import {
  boardOf,
  box,
  button,
  choiceOf,
  el,
  field,
  hint,
  narrow,
  panel,
  para,
  plural,
  primary,
  row,
  select,
} from "../parts/elements.js";
import { news, plaqueOf } from "../parts/felt.js";
import { gameOf, gamePicker } from "../parts/pickers.js";
import { scoreSheet, worstMistakes } from "../parts/score.js";
import { asking, seatTable, story, storyList } from "../parts/seat.js";
import { rulesInForce, settingsPanel } from "../parts/settings.js";
import { movesOf, trickTable } from "../parts/tricks.js";
import { saveButton } from "../parts/variations.js";
import { waiting } from "../parts/waiting.js";

export function mineScreen(board, games) {
  const { hand } = board.state;
  const game = gameOf(hand, games);
  const players = namesOr(hand.players, game.players);
  const evening = { score: hand.score, hands_before: hand.before, all_spent: hand.spent.length ? hand.spent : null };
  const after = (steps) => ({ ...toldOf({ ...hand, steps }, game), ...evening });
  const request = board.want("view", after(hand.steps));
  if (isBrief(request)) return null;
  // Until the answer comes, the table stays as it was before the last step.
  const view = request.answer ?? board.known("view", after(hand.steps.slice(0, -1)));
  const scoring =
    hand.tricks && !hand.later.length ? board.want("view", { ...after(hand.steps), tricks: hand.tricks }) : request;
  const ended = scoring.answer?.standing && scoring.answer;
  const next = ended ? null : request.answer?.next;
  const advising =
    next && view.question && !hand.later.length && board.want("advise", { ...view.question, seed: SEED });
  const advice = adviceIn(advising);

  // A step counts only at the moment for which it was offered.
  const change = (keys) => board.change(onHand((now) => (now.steps === hand.steps ? keys : {})));
  function take(...steps) {
    if (hand.later.length) board.attempt("correct", (ask) => mine.corrected(ask, hand, game, steps));
    else change({ steps: [...hand.steps, ...steps], chosen: [] });
  }
  const chosen = mine.chosenFor(hand.chosen, next);
  function tapCard(card) {
    const { step, ...keys } = mine.tapped(chosen, next, card);
    return step ? take(step) : change(keys);
  }
  const turn = { next, chosen, advice, tapCard, take, confirm: () => take(mine.stepOf(next, chosen)) };
  const follow = (choice) => take(...stepsOf(choice));
  const goOn = () => board.change({ hand: mine.nextHand(board.shelf, hand, ended) });
  const anew = button("New evening", () =>
    board.change((state) => ({ ...state, hand: blank(state, "mine", game.game) })),
  );
  const mayTakeBack = hand.steps.length > 0 || hand.chosen.length > 0;
  const controls = box(
    "controls",
    waiting(scoring, "Waiting for the solver", players) ??
      waiting(board.attempted("correct"), "Checking") ??
      verdict(advising, players),
    hand.later.length > 0 && correcting(board, hand, game),
    row(
      button("Take back", mayTakeBack && (() => board.change(onHand(mine.takeBack))), { "data-repeats": "" }),
      ended
        ? primary("Next hand", ended.next_hand && goOn)
        : button("Best choice", advice && (() => follow(advice.choices[0])), {
            class: "primary",
            "aria-keyshortcuts": "B",
          }),
    ),
  );
  const unspent = hand.spent.map((own) => game.calls.filter((call) => !own.includes(call)));
  const before = { hands: [], score: hand.score, contracts_left: hand.spent.flat().length > 0 && unspent };
  const { hands, ...standing } = ended ? ended.standing : before;
  const sheet = standing.score && scoreSheet(players, [...hand.sheet, ...hands], standing);

  if (!hand.steps.length) {
    const intro = "At a real table, tap in your cards and the others' as they fall, and get advice at each turn.";
    return narrow(
      "mine",
      para("intro", hand.previous ? `Hand ${hand.before + 1}: the seats have moved round.` : intro),
      !hand.previous && !hand.later.length && gamePicker(board, games, game),
      el("section", { class: "panel" }, seatChooser(board, game, players, hand), asking(turn, null, hand.seat, game)),
      controls,
      sheet,
      settingsPanel(board, game),
      hand.previous && anew,
    );
  }
  const isPlayedOut = ended && view.seats.length > 0;
  if (isPlayedOut && !hand.done) board.soon(hand.id, 0, onHand({ done: 1 }));
  const told = view ? story(view, hand.seat, game) : [];
  const centre = ended && [
    news(hands.length ? "The hand is over." : "The hand is thrown in."),
    isPlayedOut && button("Review this hand", () => board.go("review"), { "data-next": "" }),
  ];
  const plaque = view && plaqueOf(game, view, rulesInForce(board, game));
  const felt = view && seatTable(view, hand.seat, game, turn, { plaque, centre, told: toHandBack(view, hand.seat) });
  const beside = [
    advice && panel("Advice", adviceTable(advice, follow)),
    sheet,
    isPlayedOut && worstMistakes(board, hand, game),
    soFar(board, hand, view, told),
  ];
  const ending = view?.trump && (!ended || hand.tricks) && tricksPanel(board, hand, view, game);
  const below = [ending, settingsPanel(board, game), row(saveButton(board, game), anew)];
  return boardOf(["mine", ended && "over"], `begun ${hand.later.length}`, [felt, controls], beside, below);
}

/** The rules choose these cards, so the player is not asked for them, but has to hand them over. */
function toHandBack({ events, players, seats }, seat) {
  const replies = seats.length ? [] : events.filter((event) => event.verb === "reply" && event.seat === seat);
  return replies.map(({ cards, other }) => ["Hand back ", cardsText(cards), ` to ${players[other]}.`]);
}

function correcting(board, hand, game) {
  const keep = () =>
    board.attempt("correct", async (ask) => onHand(await mine.rejoined(ask, hand, game, hand.steps, hand.later)));
  const rest = hand.later.length > 1 && ` ${plural(hand.later.length - 1, "later step")} will be kept where they fit.`;
  return box(
    "note",
    el("p", {}, "You had ", actionText(hand.later[0]), " here. Tap what it was.", rest),
    row(
      button("Leave it as it was", keep),
      button("Drop the rest", () => board.change(onHand({ later: [] }))),
    ),
  );
}

/** Everything that has been tapped, each a button that goes back to correct it. */
function soFar(board, hand, view, told) {
  const fix = (place) => () => board.change(onHand((now) => mine.correct(now, place)));
  const places = [...hand.steps.keys()];
  const played = places.filter((place) => mine.isPlayed(hand.steps[place]));
  const moves = view ? movesOf(view).map((move) => ({ ...move, action: fix(played[move.at]) })) : [];
  const label = (step) => (step.startsWith("won ") ? `${view?.players[step.slice(4)]} won` : actionText(step));
  const others = places
    .filter((place) => !played.includes(place))
    .map((place) => button(el("span", {}, label(hand.steps[place])), fix(place), { "data-key": `fix ${place}` }));
  return panel(
    "So far",
    hint("Tap any card or step to correct it."),
    box("steps", others),
    storyList(told),
    moves.length > 0 && trickTable(view.players, moves),
  );
}

/** For a hand that was claimed, or went too fast to tap. */
function tricksPanel(board, hand, view, game) {
  const tricks = hand.tricks ?? view.tricks;
  const counts = Array.from({ length: game.tricks + 1 }, (_, count) => [count, count]);
  const set = (seat) => (count) =>
    board.change(onHand({ tricks: tricks.map((own, at) => (at === seat ? Number(count) : own)) }));
  return el(
    "details",
    { class: "panel" },
    el("summary", {}, "End the hand without the other cards"),
    box(
      "ups",
      view.players.map((name, seat) => field(`${name} took`, select(counts, tricks[seat], set(seat)))),
    ),
  );
}

function seatChooser(board, game, players, hand) {
  const tricks = Array.from({ length: 2 * game.tricks + 1 }, (_, place) => game.tricks - place);
  const amounts = tricks.map((up) => [up, up ? `${Math.abs(up)} ${up > 0 ? "up" : "down"}` : "level"]);
  const upOf = (seat) => hand.up[seat] ?? 0;
  const setUp = (seat) => (value) =>
    board.change(onHand({ up: players.map((_, at) => (at === seat ? Number(value) : upOf(at))) }));
  const ups = players.map((name, seat) =>
    field(`${name} ${name === "You" ? "were" : "was"}`, select(amounts, upOf(seat), setUp(seat))),
  );
  return [
    el("h2", {}, hand.previous ? `You are the ${game.players[hand.seat].toLowerCase()}` : "Which player are you?"),
    choiceOf("Your seat", [...players.entries()], hand.seat, (seat) => board.change(onHand({ seat }))),
    game.settles_debts && [
      el("div", { class: "ups", role: "group", "aria-label": "The last hand" }, ups),
      hint("Tricks up and down in the last hand decide who takes or gives cards in this one."),
    ],
  ];
}
