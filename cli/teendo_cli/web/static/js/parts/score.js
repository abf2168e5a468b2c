// After a hand: the score sheet, and the player's worst mistakes.

import { ownLessons } from "../model/practice.js";
import { mark, suitWord } from "./cards.js";
import { el, hint, panel, table, tableRow } from "./elements.js";
import { mistakeItem } from "./mistakes.js";
import { waiting } from "./waiting.js";

const WORST = 3;

/** Each of `rows` has its `number`, and its `tricks` and `up` in the order of `names`. */
export function scoreSheet(names, rows, { score, winners = [], contracts_left: left }) {
  const results = ({ tricks, up }) => up.map((by, place) => [`${tricks[place]} `, mark(by > 0 ? `+${by}` : by || "=")]);
  const totals = score.map((points) => el("b", {}, points));
  const body = [rows.map((row) => tableRow(row.number, results(row))), tableRow("Score", totals)];
  const won = winners.map((place) => names[place]).join(" and ");
  return panel(
    "Score sheet",
    won && el("p", { class: "verdict", "data-spoken": "" }, `${won} won the match.`),
    table("sheet", ["Hand", ...names], body),
    left &&
      names.map((name, place) => hint(`${name} can still call: ${left[place].map(suitWord).join(", ") || "nothing"}.`)),
    hint("Each hand shows the tricks taken, and how far up or down that is."),
  );
}

export function worstMistakes(board, hand, game, number) {
  const request = ownLessons(board, hand, game, number);
  const { mistakes = [], notes = [] } = request.answer ?? {};
  const items = mistakes.slice(0, WORST).map((mistake) => mistakeItem(board, mistake));
  return panel(
    "Your worst mistakes",
    waiting(request, "Going over your cards"),
    request.answer &&
      hint(items.length ? "Judged on what you knew. They come back in Practice." : "None, on what you knew."),
    items.length > 0 && el("ol", { class: "mistakes" }, items),
    notes.map((note) => hint(note)),
  );
}
