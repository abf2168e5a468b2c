// A player's own mistakes, which come back until they are put right, and what each hand lost.

import { toldOf } from "./questions.js";
import { digest } from "./state.js";

/** Return the local date, so many days from now, as "2027-01-31". */
export function day(board, ahead = 0) {
  const date = new Date(board.now());
  date.setDate(date.getDate() + ahead);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, "0")).join("-");
}

/** Keep a mistake from the service's `lessons`, and return its id. It is first due tomorrow. */
export function keepMistake(board, { table, seen, text, why, action }) {
  const id = digest([table.hand, seen, table.events, table.phase]);
  const fresh = { id, made: board.now(), table, seen, text, why, action, found: day(board), due: day(board, 1) };
  board.shelf.put("mistake", board.shelf.get("mistake", id) ?? fresh);
  return id;
}

/** Return the request for the user's mistakes in a finished hand. Its answer is kept for practice. */
export function ownLessons(board, hand, game, number = 1) {
  const whose = hand.kind === "match" ? { hand_number: number, seat: hand.players[0] } : {};
  const request = board.want("lessons", { ...toldOf(hand, game), ...whose, blind: true });
  if (!request.answer) return request;
  const id = `${hand.id} ${number}`;
  const { made = board.now(), played = day(board) } = board.shelf.get("result", id) ?? {};
  const { mistakes } = request.answer;
  board.shelf.put("result", { id, made, played, losses: mistakes.map(({ habit, loss }) => ({ habit, loss })) });
  for (const mistake of mistakes) keepMistake(board, mistake);
  return request;
}

/** Judge the hands that were left before their review came, one at a time. Return the request that is under way. */
export function catchUp(board, gameOf) {
  for (const hand of board.shelf.all("hand")) {
    for (let number = 1; number <= hand.done; number++) {
      const request =
        !board.shelf.get("result", `${hand.id} ${number}`) && ownLessons(board, hand, gameOf(hand), number);
      if (request && !request.answer && request.error?.kind !== "refused") return request;
    }
  }
  return null;
}

export const dueMistakes = (board) => board.shelf.all("mistake").filter(({ due }) => due && due <= day(board));

/** Only a day's first try counts, and not on the day of the mistake, when the answer is fresh in mind. */
export function markTry(board, mistake, isRight) {
  if (mistake.tried === day(board)) return;
  const isLearnt = isRight && mistake.found < day(board);
  board.shelf.put("mistake", { ...mistake, tried: day(board), due: isLearnt ? null : day(board, 1) });
}
