// The Puzzle screen: make the quota against any defence. The service plays that, and it is shown card by card.

import { withCopy } from "../model/opening.js";
import { day } from "../model/practice.js";
import { isBrief } from "../model/requests.js";
import { newHand, newLine, words } from "../model/state.js";
import { cardText } from "../parts/cards.js";
import { boardOf, box, button, capitalised, el, hint, joined, panel, para, plural, row } from "../parts/elements.js";
import { centreOf, felt, news, plaqueOf, trickCards, trickNews } from "../parts/felt.js";
import { gameOf } from "../parts/pickers.js";
import { movesOf, trickTable } from "../parts/tricks.js";
import { message, waiting } from "../parts/waiting.js";

const PAUSE_MS = { card: 600, trick: 1000 };

export function anotherPuzzle(board, game) {
  const puzzle = () => ({ game, date: null, seed: Math.floor(Math.random() * 1e6), tried: [] });
  return button("Another puzzle", () => board.change({ view: "puzzle", puzzle: puzzle() }));
}

export function todaysPuzzle(board, game, attributes) {
  const open = () => board.open(`#${new URLSearchParams({ view: "puzzle", pick: game, date: day(board) })}`);
  return button("Today's puzzle", open, attributes);
}

export function puzzleScreen(board, games) {
  const { puzzle, pick } = board.state;
  const game = gameOf(puzzle ?? { game: pick }, games);
  if (!puzzle || (puzzle.seed === null && !puzzle.date)) {
    board.soon("today", 0, { puzzle: { game: game.game, date: day(board), seed: null, tried: [] } });
    return message("Puzzle");
  }
  const { date, seed, tried } = puzzle;
  const after = (cards) => ({ game: game.game, date, seed, tried: cards });
  const request = board.want("puzzle", after(tried));
  const asked = request.answer ?? board.known("puzzle", after(tried.slice(0, -1)));
  if (!asked)
    return message("Puzzle", waiting(request, "Finding a puzzle"), request.error && anotherPuzzle(board, game.game));

  const { deal, trump, seat, need, line, outcome, slip } = asked;
  const start = words(asked.played).length;
  const at = Math.min(puzzle.at ?? start, line.length);
  const dealt = { deal, game: game.game, trump };
  const positionAt = (count) => board.want("position", { ...dealt, played: line.slice(0, count).join(" ") });
  const shown = positionAt(at);
  if (!shown.answer) return isBrief(shown) ? null : message("Puzzle", waiting(shown, "Laying out the cards"));
  const changed = (keys) => ({ puzzle: { ...puzzle, ...keys } });
  const players = game.players.map((role, place) => (place === seat ? "You" : role));
  if (at < line.length && !puzzle.isPaused && positionAt(at + 1).answer) {
    const isOwn = line[at] === tried.at(-1);
    const pause = isOwn ? 0 : PAUSE_MS[at % players.length ? "card" : "trick"];
    board.soon(`${tried} ${at}`, pause, changed({ at: at + 1 }));
  }
  const hasSlipped = slip !== null && (at > slip || puzzle.isPaused);
  const isSolved = outcome === "solved" && (at === line.length || puzzle.isPaused);
  const id = `${game.game} ${asked.seed}`;
  if (isSolved && !puzzle.isShown && !board.shelf.get("puzzle", id))
    board.shelf.put("puzzle", { id, made: board.now() });

  const position = { ...shown.answer, players, needs: players.map((_, place) => (place === seat ? need : null)) };
  const mayPlay = request.answer && !outcome && at === line.length;
  const play = mayPlay && ((card) => board.change(changed({ tried: [...tried, card], at, isPaused: false })));
  const rewind = (cards, to) => () => board.change(changed({ tried: cards, at: to, isPaused: false }));
  const answer = joined(asked.answer.map(cardText), " or ");
  let said = para("verdict", `Make your ${need} against any defence.`);
  if (puzzle.isShown && !tried.length) said = para("verdict", "The answer is ", answer, ". Play it out.");
  if (isSolved) said = para("verdict solved", `Solved: you made your ${need}.`);
  if (hasSlipped) said = para("verdict failed", cardText(line[slip]), " lets it slip, against this defence.");
  const controls = box(
    "controls",
    waiting(request, "The defence is thinking") ?? el("div", { "data-spoken": "" }, said),
    row(
      button("Take back", tried.length > 0 && rewind(tried.slice(0, -1), line.indexOf(tried.at(-1)))),
      button("Start again", tried.length > 0 && rewind([], start)),
      isSolved
        ? anotherPuzzle(board, game.game)
        : button("Answer", () => board.change(changed({ tried: [], at: start, isShown: true }))),
    ),
  );
  const centre = centreOf(trickCards(position, seat), news(trickNews(position)));
  const whole = (outcome && positionAt(line.length).answer) || position;
  const first = start - (start % players.length);
  const lookAt = (move) =>
    outcome && (() => (board.look(changed({ at: move.at + 1, isPaused: true })), board.showTop()));
  const moves = movesOf(whole)
    .slice(first)
    .map((move) => ({ ...move, action: lookAt(move), isCurrent: move.at + 1 === at }));
  const lines = [newLine({ trump, played: line.slice(0, start).concat(asked.solution) })];
  const analyse = () =>
    board.change(withCopy(board.shelf, newHand("deal", { deal, game: game.game, lines, at: start }), "play"));
  const about = panel(
    date ? `The puzzle of ${date}` : `Puzzle ${seed}`,
    para("grade", `${capitalised(asked.grade)}: ${plural(asked.tricks_left, "trick")} to play.`),
    hint(`At ${plural(asked.only_moves, "turn")} only one card, or its equal, will do.`),
    moves.length > 0 && trickTable(players, moves),
    row(button("Analyse it", analyse), !isSolved && anotherPuzzle(board, game.game)),
  );
  const table = felt({ position, play, plaque: plaqueOf(game, position, []), centre, nearest: seat });
  return boardOf("puzzle", id, [table, controls], about);
}
