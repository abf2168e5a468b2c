// Choosing the trump: a button for each call on the felt, and the table of what each is worth.

import { isAvoiding, mark, suitText, suitWord } from "./cards.js";
import { box, button, el, hint, table, tableRow } from "./elements.js";
import { centreOf, news } from "./felt.js";

const star = () => el("span", { class: "star", role: "img", "aria-label": "best" }, "★");

export function trumpButtons(caller, calls, best, chooseTrump) {
  const buttons = calls.map((call) =>
    button([suitText(call), call === best && star()], () => chooseTrump(call), {
      "data-key": `call ${call}`,
      "data-next": "",
    }),
  );
  return centreOf(news(el("b", {}, caller), " calls. Tap one:"), box("choices trump-buttons", buttons));
}

/** `own` is the solution for the chosen trump's row, where its discard is not the best. `best` has the star. */
export function trumpTable({ answer, selfish }, own, { players, needs }, { best, chosen, chooseTrump }) {
  const { trumps, full_caught: caught } = answer;
  const headings = players.map((name, seat) => [
    el("span", {}, name),
    needs?.[seat] != null && el("small", {}, `quota ${needs[seat]}`),
  ]);
  const rows = Object.keys(trumps).map((suit) => {
    const isOwn = own && suit === chosen;
    const [result, marks] = isOwn
      ? [own.selfish === selfish && own.answer, own.answer?.marks]
      : [trumps[suit], answer.marks];
    const label = [
      suitText(suit),
      suit === best && !selfish && !isOwn && star(),
      isOwn && el("small", {}, "as discarded"),
    ];
    // The whole row takes the click. The button is there for the keyboard, and its click rises to the row.
    const name = el("button", { type: "button", "aria-pressed": suit === chosen, "data-key": `row ${suit}` }, label);
    const against = (seat) => needs?.[seat] != null && marks?.[suit][seat];
    const cells = players.map((_, seat) => (result ? cell(result, seat, against(seat), selfish) : "…"));
    const onclick = () => chooseTrump(suit);
    return tableRow(name, cells, { class: suit === chosen && "chosen", "data-trump": suit, "data-key": suit, onclick });
  });
  const discards = Object.values(trumps).some((result) => result.discard);
  return [
    hint(
      selfish
        ? "The big number is the tricks that a player ends with."
        : "The big number is the tricks that a player is sure of.",
    ),
    !selfish &&
      Object.keys(trumps)
        .filter(isAvoiding)
        .map((call) =>
          hint(`In ${suitWord(call)} it is the most that they can be made to take, and the quotas differ.`),
        ),
    table("trumps", ["Trump", ...headings], rows),
    caught?.sure.map(({ seat, trump }) =>
      el("p", {}, players[seat], " is sure of a full caught in ", suitText(trump), "."),
    ),
    hint("Tap a row to play that trump", discards ? " after the best discard. " : ". ", answer.notes?.join(" ")),
  ];
}

/** The guarantee is at one end of the range, and the best that can be hoped for at the other. */
function cell({ guaranteed, at_least: least = guaranteed, at_most: most, tricks }, seat, against, selfish) {
  const hope = [most[seat], least[seat]].find((end) => end !== guaranteed[seat]);
  const range = !selfish && hope !== undefined && el("small", {}, `${hope} at best`);
  return [el("b", {}, (selfish ? tricks : guaranteed)[seat]), against && mark(against), range];
}
