// The table for a hand with small or unknown cards: the least and the most that each player can be sure of.

import { toldOf } from "../model/questions.js";
import { namesOr, onHand } from "../model/state.js";
import { suitText } from "../parts/cards.js";
import { choiceOf, el, field, hint, narrow, panel, table, tableRow } from "../parts/elements.js";
import { waiting } from "../parts/waiting.js";

export function memoryScreen(board, game) {
  const { hand } = board.state;
  const players = namesOr(hand.players, game.players);
  const request = board.want("solve", toldOf(hand, game));
  const { answer } = request;
  const results = Object.entries(answer?.trumps ?? (answer ? { [answer.trump]: answer } : {}));
  const rows = results.map(([trump, { guaranteed, lower = guaranteed, upper = guaranteed }]) => {
    const cells = lower.map((least, seat) => (least === upper[seat] ? least : `${least} to ${upper[seat]}`));
    return tableRow(suitText(trump), cells);
  });
  const oninput = (event) => board.change(onHand({ text: event.target.value || " " }), "told");
  return narrow(
    "memory",
    panel(
      "A half-remembered hand",
      waiting(request, "Trying the ways in which the cards can lie", players),
      answer && table("ranges", ["Trump", ...players], rows),
      hint("These are the tricks that each player is sure of. A range depends on the cards that are not named."),
      results.some(([, { exhaustive }]) => exhaustive === false) &&
        hint("Only some ways were tried, so it may be wider."),
      el("h3", {}, "Who tells it?"),
      choiceOf("Who tells it", [[null, "Anyone"], ...players.entries()], hand.seat, (seat) =>
        board.change(onHand({ seat })),
      ),
      field("As you told it", el("textarea", { value: hand.text, rows: 6, spellcheck: "false", oninput })),
    ),
  );
}
