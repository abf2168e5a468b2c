// The Play screen: a match against the bots. The hand keeps its record, and the service says what the player sees.

import { chosenFor, stepOf } from "../model/mine.js";
import { playedHand, withCopy } from "../model/opening.js";
import { blank } from "../model/places.js";
import { isBrief, isPending } from "../model/requests.js";
import { namesOr, onHand, toggled } from "../model/state.js";
import { actionText, adviceIn, adviceTable, SEED, stepsOf, verdict } from "../parts/advice.js";
import { button, choiceOf, el, hint, panel, row } from "../parts/elements.js";
import { news, plaqueOf, trickNews } from "../parts/felt.js";
import { gameOf, gamePicker } from "../parts/pickers.js";
import { scoreSheet, worstMistakes } from "../parts/score.js";
import { seatTable, story, storyList, viewIn } from "../parts/seat.js";
import { settingsPanel } from "../parts/settings.js";
import { movesOf, trickTable } from "../parts/tricks.js";
import { saveButton, saving } from "../parts/variations.js";
import { message, waiting } from "../parts/waiting.js";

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
  const chosen = chosenFor(hand.chosen, next);
  const turn = {
    next,
    chosen,
    advice: adviceIn(advising),
    take: (action) => act({ action }),
    confirm: () => act({ action: stepOf(next, chosen) }),
    tapCard: (card) =>
      next.most > 1
        ? board.look(onHand({ chosen: toggled(chosen, card, next.most) }))
        : act({ action: stepOf(next, [card]) }),
  };

  const told = story(table, seat, game);
  const isOver = !waitsFor;
  const claimer = next && table.claimer !== null && table.hand.length > 1 ? table.claimer : null;
  const claiming = help.claim && board.want("claim", { view: viewIn(table) });
  const centre = (table.to_play !== null || table.seats.length > 0) && news(trickNews(table));
  const dealAgain =
    !standing.winners.length && button("Next hand", () => act({ action: "deal" }), { class: "primary" });
  const mayAsk = next && next.phase !== "pull";
  const claim = () => (table.claimer === null ? helpWith({ claim: true })() : act({ claim: true }));
  const controls = el(
    "div",
    { class: "controls" },
    waiting(moving ?? byItself, "Thinking") ?? waiting(claiming, "Checking the claim"),
    claiming?.answer &&
      el(
        "p",
        { class: "note" },
        claiming.answer.text.replace(/ if the cards lie like this/, " if the cards lie badly"),
      ),
    claimer !== null &&
      el("p", { class: "note" }, `${claimer === seat ? "You are" : `${players[claimer]} is`} sure of all the rest.`),
    advising && verdict(advising),
    help.why && reason(board, table, turn.advice, help.choice),
    row(
      button("Undo", () => act({ undo: true }), { "aria-label": "Undo your last choice", "data-key": "take back" }),
      isOver
        ? dealAgain || anew
        : [
            button("Hint", mayAsk && helpWith({ hint: true })),
            button("Why?", mayAsk && helpWith({ hint: true, why: true })),
            button(claimer === null || claimer === seat ? "Claim" : "Accept", next?.phase === "play" && claim, {
              class: claimer !== null && "primary",
            }),
          ],
    ),
  );
  const byPlayer = (result, bySeat) => standing.players.map((_, player) => bySeat[result.seating.indexOf(player)]);
  const rows = standing.hands.map((each) => ({
    ...each,
    tricks: byPlayer(each, each.tricks),
    up: byPlayer(each, each.up),
  }));
  const sheet = scoreSheet(standing.players, rows, standing.score, standing.winners);
  const isScored = isOver && table.seats.length > 0;
  const whyNot = (choice) => helpWith({ hint: true, why: true, choice: asOne(choice) })();
  return el(
    "div",
    { class: ["board", isScored && "over"], "data-scene": `${hand.done} ${isOver}` },
    el(
      "div",
      { class: "table" },
      seatTable(table, seat, game, turn, { plaque: plaqueOf(game, table, []), centre, told, backs: true }),
      controls,
    ),
    el(
      "div",
      { class: "beside" },
      turn.advice && panel("Advice", adviceTable(turn.advice, whyNot), hint("Tap a choice to ask why it is worse.")),
      sheet,
      isScored && worstMistakes(board, hand, game, hand.done),
      (told.length > 0 || table.seats.length > 0) &&
        panel("This hand", storyList(told), table.seats.length > 0 && trickTable(players, movesOf(table))),
    ),
    el(
      "div",
      { class: "below" },
      waiting(board.attempted("review"), "Opening the hand"),
      saving(board),
      row(
        hand.done > 0 && button("Review the last hand", () => reviewLast(board, hand)),
        saveButton(board, game),
        anew,
      ),
    ),
  );
}

/** Return the update that takes the match to a table from the service. */
function movedTo(board, table) {
  board.remember("table", { record: table.record }, table);
  return onHand({ record: table.record, chosen: [], done: table.standing.hands.length });
}

/** Let a bot move, or a forced card fall, after long enough to follow what came before. Return its request. */
function playOn(board, { record, waits_for: waitsFor, next, seats, players, phase }) {
  const request = board.want("table", {
    record,
    ...(waitsFor === "bot" ? { bot: board.state.hand.level } : { action: next.cards[0] }),
  });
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
  if (!choice)
    return advice && el("p", { class: "note why" }, advice.why || "Nothing else is clearly better or worse.");
  const request = board.want("why", { view: viewIn(table), choice });
  const { text, why } = request.answer ?? {};
  return (
    waiting(request, "Comparing") ??
    (text && el("p", { class: "note why" }, actionText(choice, table.phase), `: ${text} ${why}`))
  );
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
  return el(
    "div",
    { class: "narrow", "data-key": "lobby" },
    el(
      "p",
      { class: "intro" },
      hand.seed === null
        ? "Play a match against the computer, and learn from every hand."
        : "A shared match: you get the cards that its sender had.",
    ),
    button(`Play ${game.game}`, () => board.attempt("start", start), { class: "primary wide", "data-key": "start" }),
    waiting(board.attempted("start"), "Dealing"),
    gamePicker(board, games, game),
    panel("How well do they play?", choiceOf("Level", Object.entries(levels), level, setLevel)),
    settingsPanel(board, game, usual),
    row(
      button("Today's puzzle", () => board.look({ view: "puzzle", puzzle: null })),
      button("Advice at a real table", () => board.go("mine")),
    ),
  );
}
