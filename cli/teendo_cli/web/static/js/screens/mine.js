// The "My cards only" screen: one player taps in what they see, and is advised at each of their turns.

import { chosenFor, confirm, onMine, take, takeBack, tap } from "../model/mine.js";
import { openPlayed } from "../model/opening.js";
import { isBrief } from "../model/requests.js";
import { keptFor, namesOr } from "../model/state.js";
import { actionText, adviceIn, adviceTable, lossMark, rowsOf, SEED, stepsOf, verdict } from "../parts/advice.js";
import { cardFace } from "../parts/cards.js";
import { button, choiceOf, el, field, hint, panel, row, select } from "../parts/elements.js";
import { centreOf, holding, middle, namePlate, news, pile, plaqueOf, trickCards } from "../parts/felt.js";
import { gamePicker, packGrid, pickedGame } from "../parts/pickers.js";
import { nextSettings, rulesInForce, rulesOf } from "../parts/settings.js";
import { movesOf, trickTable } from "../parts/tricks.js";
import { waiting } from "../parts/waiting.js";

export function mineScreen(board, games) {
  const game = pickedGame(board.state, games);
  const { mine, options } = keptFor(board.state);
  const players = namesOr(board.state.names, game.players);
  const after = (steps) => ({
    game: game.game,
    options,
    players,
    seat: mine.seat,
    up: mine.up.length ? mine.up : null,
    steps,
  });
  const request = board.want("view", after(mine.steps));
  if (isBrief(request)) return null;
  // Until the answer comes, the table stays as it was before the last step.
  const view = request.answer ?? board.known("view", after(mine.steps.slice(0, -1)));
  const next = request.answer?.next;
  const advising = request.answer?.question && board.want("advise", { ...view.question, seed: SEED });
  const advice = adviceIn(advising);

  // A step counts only at the moment for which it was offered.
  const change = (how) => board.change(onMine((now) => (now.steps === mine.steps ? how(now) : {})));
  const chosen = next ? chosenFor(mine, next) : [];
  const turn = { next, chosen, advice, tapCard: (card) => change((now) => tap(now, next, card)) };
  const follow = (choice) => change((now) => take(now, ...stepsOf(choice)));
  const choices = next?.choices.map((step) =>
    button(el("span", {}, actionText(step, next.phase)), () => change((now) => take(now, step)), {
      "data-key": `step ${step}`,
      "data-next": "",
    }),
  );
  const held = view ? [...view.hand, ...(view.face_up[mine.seat] ?? [])] : [];
  const fromPack = next?.cards.some((card) => !held.includes(card));
  const isEnough = next?.cards.length > 0 && (next.most > 1 || !next.least) && chosen.length >= next.least;
  const asking = [
    next &&
      el(
        "p",
        { class: "asking", "data-spoken": "" },
        next.text,
        next.most > 1 && el("small", {}, ` ${chosen.length} of ${next.most}`),
      ),
    fromPack && packGrid(game.pack, chosen, turn.tapCard, next.cards),
    (choices?.length > 0 || isEnough) &&
      el(
        "div",
        { class: "choices" },
        choices,
        isEnough && button(chosen.length ? "Done" : "None", () => change((now) => confirm(now, next))),
      ),
  ];
  const controls = el(
    "div",
    { class: "controls" },
    waiting(request, "Waiting for the solver") ?? verdict(advising),
    row(
      button("Take back", (mine.steps.length > 0 || chosen.length > 0) && (() => board.change(onMine(takeBack)))),
      button(
        "New hand",
        mine.steps.length > 0 && (() => board.change(onMine(() => ({ steps: [], chosen: [], up: [] })))),
      ),
      mine.steps.length > 0 &&
        button("Best choice", advice && (() => follow(advice.choices[0])), {
          class: "primary",
          "aria-keyshortcuts": "B",
        }),
    ),
  );

  if (!mine.steps.length) {
    return el(
      "div",
      { class: "narrow", "data-key": "mine" },
      el(
        "p",
        { class: "intro" },
        "Tap in your own cards and the others' as they fall, and get advice at each of your turns.",
      ),
      gamePicker(board, games, game),
      el("section", { class: "panel" }, seatChooser(board, game, players, mine), asking),
      controls,
      nextSettings(board, game),
    );
  }
  const plaque = view && plaqueOf(game, view, rulesInForce(rulesOf(board, game.game, options).answer));
  return el(
    "div",
    { class: "mine board", "data-scene": "begun" },
    el("div", { class: "table" }, view && table(board, view, mine.seat, plaque, turn, asking), controls),
    el(
      "div",
      { class: "beside" },
      panel(
        "Advice",
        advice
          ? adviceTable(advice, follow)
          : hint("It appears here at each of your turns, and uses only what you have seen."),
      ),
      view?.seats.length > 0 && panel("The play", trickTable(players, movesOf(view))),
    ),
    el("div", { class: "below" }, nextSettings(board, game)),
  );
}

function seatChooser(board, game, players, mine) {
  const seats = players.map((name, seat) => [seat, name]);
  const tricks = Array.from({ length: 2 * game.tricks + 1 }, (_, place) => game.tricks - place);
  const amounts = tricks.map((up) => [up, up ? `${Math.abs(up)} ${up > 0 ? "up" : "down"}` : "level"]);
  const upOf = (seat) => mine.up[seat] ?? 0;
  const setUp = (seat) => (value) =>
    board.change(onMine(() => ({ up: players.map((_, at) => (at === seat ? Number(value) : upOf(at))) })));
  return [
    el("h2", {}, "Which player are you?"),
    choiceOf("Your seat", seats, mine.seat, (seat) => board.change(onMine(() => ({ seat })))),
    game.settles_debts && [
      el(
        "div",
        { class: "ups", role: "group", "aria-label": "The last hand" },
        players.map((name, seat) => field(`${name} was`, select(amounts, upOf(seat), setUp(seat)))),
      ),
      hint("Tricks up and down in the last hand decide who takes or gives cards in this one."),
    ],
  ];
}

function table(board, view, seat, plaque, { next, chosen, advice, tapCard }, asking) {
  const rows = advice && next.most === 1 ? rowsOf(advice) : [];
  const advised = advice ? stepsOf(advice.choices[0]).join(" ") : "";
  const isMyTurn = Boolean(view.question && next);
  function draw(card) {
    if (!next?.cards.includes(card))
      return cardFace(card, isMyTurn && next.cards.length ? { class: "barred", note: "cannot be chosen now" } : {});
    const valued = rows.find((row) => !row.then.length && [row.action.slice(-2), ...row.equals].includes(card));
    const isBest = advised.includes(card);
    const note = isBest ? "best" : valued && `loses ${valued.loses.toFixed(1)}`;
    const pressed = next.most > 1 ? chosen.includes(card) : null;
    return cardFace(card, {
      action: () => tapCard(card),
      badge: valued && lossMark(valued),
      note,
      class: isBest && "best",
      "aria-pressed": pressed,
      "data-next": "",
    });
  }
  const pilesOf = (owner) =>
    view.face_up[owner]?.map((card) =>
      pile(
        owner === seat ? draw(card) : cardFace(card),
        view.covering[owner].includes(card) && el("span", { class: "card down" }),
      ),
    );
  const others = view.players.slice(1).map((_, before) => (seat + before + 1) % view.players.length);
  const seatBox = (owner, cards) => {
    const isTurn =
      owner === seat ? isMyTurn || next?.cards.some((card) => view.hand.includes(card)) : view.to_play === owner;
    const attributes = {
      class: ["seat", isTurn && "turn"],
      "data-key": `seat ${owner}`,
      "aria-label": view.players[owner],
    };
    return el(
      "section",
      attributes,
      namePlate(owner, view),
      (cards.length > 0 || pilesOf(owner)) && holding(cards, draw, pilesOf(owner)),
    );
  };
  const review = view.deal && button("Review this hand", () => board.change(openPlayed(view)), { "data-next": "" });
  const ending = !view.next && news(view.played ? "The hand is over." : "The hand is thrown in.");
  const sand =
    view.sand.length > 0 &&
    el(
      "div",
      { class: "kitty" },
      el("small", {}, "Sand"),
      el(
        "span",
        { class: "fan" },
        view.sand.map((card) => cardFace(card)),
      ),
    );
  return el(
    "section",
    { class: "felt", "aria-label": "The table" },
    el(
      "div",
      { class: "across" },
      others.map((other) => seatBox(other, [])),
    ),
    middle(
      plaque,
      centreOf((view.to_play !== null || view.seats.length > 0) && trickCards(view, seat), ending, review),
      sand,
    ),
    asking,
    seatBox(seat, view.hand),
  );
}
