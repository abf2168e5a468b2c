// The Practice screen, with the puzzles, the mistakes that are due and the progress; and a mistake tried again.

import { catchUp, day, dueMistakes, markTry } from "../model/practice.js";
import { actionText } from "../parts/advice.js";
import {
  boardOf,
  box,
  button,
  capitalised,
  el,
  hint,
  narrow,
  panel,
  para,
  plural,
  primary,
  row,
} from "../parts/elements.js";
import { plaqueOf } from "../parts/felt.js";
import { retrying, spokenTo } from "../parts/mistakes.js";
import { gameOf, gamePicker } from "../parts/pickers.js";
import { seatTable, soFarPanel, story, turnOf, viewIn } from "../parts/seat.js";
import { waiting } from "../parts/waiting.js";
import { anotherPuzzle, todaysPuzzle } from "./puzzle.js";

const MOST_BARS = 14;
const FEWEST_DAYS = 3; // With fewer, each hand has a bar of its own.
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const lostAHand = (results) => sum(results.flatMap(({ losses }) => losses.map(({ loss }) => loss))) / results.length;

export function practiceScreen(board, games) {
  const game = gameOf({ game: board.state.pick }, games);
  const judging = catchUp(board, (hand) => gameOf(hand, games));
  const [due, all] = [dueMistakes(board), board.shelf.all("mistake")];
  const coming = all.filter((mistake) => mistake.due > day(board));
  const solved = board.shelf.all("puzzle");
  const isSolved = solved.some(({ id }) => id === `${game.game} ${day(board).replaceAll("-", "")}`);
  const learnt = all.length - due.length - coming.length;
  const counts = `${due.length} due today, ${coming.length} for tomorrow, ${learnt} put right.`;
  return narrow(
    "practice",
    gamePicker(board, games, game, (pick) => board.look({ pick })),
    panel(
      "Puzzles",
      hint(`Make your quota against any defence. You have solved ${solved.length}.`, isSolved && " Today's is solved."),
      row(todaysPuzzle(board, game.game, { class: !isSolved && "primary" }), anotherPuzzle(board, game.game)),
    ),
    panel(
      "Your mistakes",
      waiting(judging, "Going over your last hands"),
      hint(all.length ? counts : "Those of your matches and your own cards come back here until you get them right."),
      primary("Practise them", due.length > 0 && (() => board.look(retrying(due.at(-1).id)))),
    ),
    progress(board.shelf.all("result").reverse()),
  );
}

function grouped(items, nameOf) {
  const groups = new Map();
  for (const item of items) groups.set(nameOf(item), [...(groups.get(nameOf(item)) ?? []), item]);
  return [...groups];
}

/** `results` has the oldest first. */
function progress(results) {
  if (!results.length) return panel("Progress", hint("Finish a hand, and see here what your mistakes cost."));
  const days = grouped(results, ({ played }) => played);
  const byDay = days.length >= FEWEST_DAYS;
  const periods = byDay
    ? days.map(([date, own]) => [Number(date.slice(-2)), own])
    : results.map((own, at) => [at + 1, [own]]);
  const bars = periods.slice(-MOST_BARS).map(([label, own]) => [label, lostAHand(own)]);
  const most = Math.max(1, ...bars.map(([, lost]) => lost));
  const bar = ([label, lost]) =>
    el("li", {}, el("b", {}, lost.toFixed(1)), el("i", { style: { height: `${(80 * lost) / most}px` } }), label);
  const hands = plural(results.length, "hand");
  const losses = results.flatMap((result) => result.losses);
  const habits = grouped(losses, ({ habit }) => habit)
    .filter(([habit, times]) => habit && times.length > 1)
    .map(([habit, times]) => ({ habit, times: times.length, lost: sum(times.map(({ loss }) => loss)) }))
    .sort((one, other) => other.lost - one.lost);
  return panel(
    "Progress",
    para("lost", `Your mistakes lose ${lostAHand(results).toFixed(1)} tricks a hand, over ${hands}.`),
    el("ol", { class: "bars" }, bars.map(bar)),
    hint(byDay ? "Tricks lost a hand, by the day of the month." : "Tricks lost in each hand.", " Lower is better."),
    el("h3", {}, "Habits"),
    habits.map(({ habit, times, lost }) =>
      para("habit", `${capitalised(habit)}: ${times} times, ${lost.toFixed(1)} tricks.`),
    ),
    !habits.length && hint("No kind of mistake has come twice."),
  );
}

export function retryScreen(board, games) {
  const { retry } = board.state;
  const mistake = board.shelf.get("mistake", retry?.id);
  if (!mistake) return practiceScreen(board, games);
  const view = { ...mistake.table, played: mistake.seen };
  const game = gameOf(view, games);
  const judging = retry.choice && board.want("why", { view: viewIn(mistake.table), choice: retry.choice });
  const judged = judging?.answer;
  const isRight = judged && !judged.mistake && judged.action !== mistake.action;
  if (judged) markTry(board, mistake, isRight);
  const set = (keys) => board.look({ retry: { ...retry, ...keys } });
  const next = retry.choice ? null : view.next;
  const keep = (chosen) => set({ chosen });
  const turn = turnOf(next, retry.chosen, keep, (choice) => set({ choice, chosen: [] }));
  const told = story(view, view.seat, game);
  const following = retry.from === "practice" && dueMistakes(board).findLast(({ id }) => id !== mistake.id);
  const outcome =
    judged &&
    el(
      "div",
      { class: "note", "data-spoken": "" },
      para("verdict", isRight ? "Right: " : "Not ", actionText(retry.choice, view.phase)),
      isRight ? `Last time: ${spokenTo(mistake.text)} ${mistake.why}` : judged.why || mistake.why,
    );
  const controls = box(
    "controls",
    waiting(judging, "Judging it") ?? (outcome || para("note", "You see only what you knew then. What is best?")),
    row(
      button("Back", () => board.go(retry.from)),
      button("Try again", retry.choice && (() => set({ choice: null }))),
      primary("Next", following && (() => board.look(retrying(following.id, retry.from)))),
    ),
  );
  const table = seatTable(view, view.seat, game, turn, { plaque: plaqueOf(game, view, []), told, backs: true });
  return boardOf("retry", mistake.id, [table, controls], soFarPanel(view, told));
}
