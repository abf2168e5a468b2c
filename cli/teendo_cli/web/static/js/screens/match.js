// The Play screen: a match against the bots. The hand keeps its record, and the service says what the player sees.

import { playedHand, withCopy } from "../model/opening.js";
import { blank } from "../model/places.js";
import { isBrief, isPending } from "../model/requests.js";
import { namesOr, onHand } from "../model/state.js";
import { actionText, adviceIn, adviceTable, SEED, stepsOf, verdict } from "../parts/advice.js";
import { boardOf, box, button, choiceOf, hint, narrow, panel, para, primary, row } from "../parts/elements.js";
import { news, plaqueOf, trickNews } from "../parts/felt.js";
import { gameOf, gamePicker } from "../parts/pickers.js";
import { scoreSheet, worstMistakes } from "../parts/score.js";
import { seatTable, soFarPanel, story, turnOf, viewIn } from "../parts/seat.js";
import { settingsPanel } from "../parts/settings.js";
import { saveButton } from "../parts/variations.js";
import { message, waiting } from "../parts/waiting.js";
import { todaysPuzzle } from "./puzzle.js";

const INTRO = "Play a match against the computer, and learn from every hand.";
const NAMES = ["You", "Bala", "Chitra"];
const PAUSE_MS = { card: 500, forced: 300, trick: 1000, start: 900 };

export function matchScreen(board, games, { levels }) {
  const { hand } = board.state;
  const game = gameOf(hand, games);
  if (!hand.record) return lobby(board, games, game, levels);
  const { record } = hand;
  const request = board.want("table", { record });
  const table = request.answer;
  const anew = button("New match", () =>
    board.change((state) => ({ ...state, hand: blank(state, "match", game.game) })),
  );
  if (!table)
    return isBrief(request) ? null : message("Your match is kept", waiting(request, "Laying out the cards"), anew);

  const { seat, players, standing, waits_for: waitsFor } = table;
  const act = (question) =>
    board.attempt("move", async (ask) => movedTo(board, await ask("table", { record, ...question })));
  const moving = board.attempted("move");
  const next = waitsFor === "you" && !(moving && isPending(moving)) ? table.next : null;
  const byItself = ["bot", "forced"].includes(waitsFor) && playOn(board, table);
  const help = next && board.state.help?.record === record ? board.state.help : {};
  const helpWith = (more) => () => board.look({ help: { record, ...more } });
  const advising = help.hint && board.want("advise", { view: viewIn(table), seed: SEED });
  const keep = (chosen) => board.look(onHand({ chosen }));
  const turn = turnOf(next, hand.chosen, keep, (action) => act({ action }), adviceIn(advising));

  const told = story(table, seat, game);
  const isOver = !waitsFor;
  const centre = (table.to_play !== null || table.seats.length > 0) && news(trickNews(table));
  const felt = seatTable(table, seat, game, turn, { plaque: plaqueOf(game, table, []), centre, told, backs: true });
  const claimer =
    next && table.claimer !== null && (table.claimer === seat ? "You are" : `${players[table.claimer]} is`);
  const claiming = help.claim && board.want("claim", { view: viewIn(table) });
  const claim = claimer ? () => act({ claim: true }) : next?.phase === "play" && helpWith({ claim: true });
  const mayAsk = next && next.phase !== "pull";
  const inPlay = [
    button("Hint", mayAsk && helpWith({ hint: true })),
    button("Why?", mayAsk && helpWith({ hint: true, why: true })),
    button(claimer && table.claimer !== seat ? "Accept" : "Claim", claim, { class: claimer && "primary" }),
  ];
  const afterwards = standing.winners.length ? anew : primary("Next hand", () => act({ action: "deal" }));
  const undo = button("Undo", () => act({ undo: true }), { "aria-label": "Undo your last choice", "data-key": "back" });
  const controls = box(
    "controls",
    waiting(moving ?? byItself, "Thinking") ?? waiting(claiming, "Checking the claim"),
    claiming?.answer && para("note", claiming.answer.text.replace("lie like this", "lie badly")),
    claimer && para("note", `${claimer} sure of all the rest.`),
    advising && verdict(advising),
    help.why && reason(board, table, turn.advice, help.choice),
    row(undo, isOver ? afterwards : inPlay),
  );
  const whyNot = (choice) => helpWith({ hint: true, why: true, choice: asOne(choice) })();
  const beside = [
    turn.advice && panel("Advice", adviceTable(turn.advice, whyNot), hint("Tap a choice to ask why it is worse.")),
    scoreSheet(standing.players, standing.hands.map(byPlayer), standing),
    isOver && table.seats.length > 0 && worstMistakes(board, hand, game, hand.done),
    soFarPanel(table, told),
  ];
  // A record has every card, so it is not offered in mid-hand.
  const review = hand.done > 0 && button("Review the last hand", () => reviewLast(board, hand));
  const below = [
    waiting(board.attempted("review"), "Opening the hand"),
    row(review, isOver && saveButton(board, game), anew),
  ];
  return boardOf(isOver && "over", `${hand.done} ${isOver}`, [felt, controls], beside, below);
}

function byPlayer({ number, seating, tricks, up }) {
  const inOrder = (bySeat) => seating.map((_, player) => bySeat[seating.indexOf(player)]);
  return { number, tricks: inOrder(tricks), up: inOrder(up) };
}

/** Return the update that takes the match to a table from the service. */
function movedTo(board, table) {
  board.remember("table", { record: table.record }, table);
  return onHand({ record: table.record, chosen: [], done: table.standing.hands.length });
}

/** Let a bot move, or a forced card fall, after long enough to follow what came before. Return its request. */
function playOn(board, { record, waits_for: waitsFor, next, seats, players, phase }) {
  const move = waitsFor === "bot" ? { bot: board.state.hand.level } : { action: next.cards[0] };
  const request = board.want("table", { record, ...move });
  const isTrickOver = seats.length > 0 && seats.length % players.length === 0;
  const pause = phase !== "play" ? "start" : isTrickOver ? "trick" : waitsFor === "forced" ? "forced" : "card";
  if (request.answer) board.soon(record, PAUSE_MS[pause], (state) => movedTo(board, request.answer)(state));
  return request;
}

/** The question `why` takes the gifts to one player, or the sand with its discard, as one choice. */
function asOne(choice) {
  const steps = stepsOf(choice).filter((step, place) => step !== "take" && (step !== "pass" || !place));
  return steps.map((step, place) => (place ? step.split(" ")[1] : step)).join(" ") || choice.action;
}

function reason(board, table, advice, choice) {
  if (!choice) return advice && para("note why", advice.why || "Nothing else is clearly better or worse.");
  const request = board.want("why", { view: viewIn(table), choice });
  const { text, why } = request.answer ?? {};
  return text ? para("note why", actionText(choice, table.phase), `: ${text} ${why}`) : waiting(request, "Comparing");
}

function reviewLast(board, { record, done, players }) {
  board.attempt("review", async (ask) => {
    const found = await ask("record", { record, hand: done });
    return withCopy(board.shelf, { ...playedHand(found), seat: found.players.indexOf(players[0]) }, "review");
  });
}

function lobby(board, games, game, levels) {
  const { hand } = board.state;
  const known = Object.keys(levels);
  const level = [hand.level, board.state.level].find((name) => known.includes(name)) ?? known[1];
  const usual = NAMES.slice(0, game.players.length);
  async function start(ask) {
    const { options, players: typed, seed: given } = board.state.hand;
    const [players, seed] = [namesOr(typed, usual), given ?? Math.floor(Math.random() * 1e9)];
    const update = movedTo(board, await ask("table", { game: game.game, options, players, seed }));
    return (state) => onHand({ game: game.game, players, seed, level })(update(state));
  }
  const setLevel = (name) => board.look((state) => ({ ...onHand({ level: name })(state), level: name }));
  return narrow(
    "lobby",
    para("intro", hand.seed === null ? INTRO : "A shared match: you get the cards that its sender had."),
    button(`Play ${game.game}`, () => board.attempt("start", start), { class: "primary wide", "data-key": "start" }),
    waiting(board.attempted("start"), "Dealing"),
    gamePicker(board, games, game),
    panel("How well do they play?", choiceOf("Level", Object.entries(levels), level, setLevel)),
    settingsPanel(board, game, usual),
    row(
      todaysPuzzle(board, game.game),
      button("Advice at a real table", () => board.go("mine")),
    ),
  );
}
