// The Review screen: how each seat's prospects moved, and which cards cost tricks.

import { linkTo } from "./address.js";
import { want } from "./api.js";
import { cardText, suitText } from "./cards.js";
import { rangeChart } from "./chart.js";
import { el, hint, panel } from "./dom.js";
import { handOf, link, noDeal, notice, unreadable } from "./hand.js";
import { waiting } from "./waiting.js";

export function reviewScreen(state) {
  if (!state.deal) return noDeal();
  if (!state.played.length) {
    const advice = hint("Play some cards, or load a record, and see here which of them cost tricks.");
    return notice("Nothing has been played yet", advice, link("Go to the table", { view: "play" }));
  }
  const { layout, discard, play } = handOf(state);
  if (layout.error) return unreadable(layout);
  if (!layout.answer) return null;
  if (!state.trump) return unreadable({ error: "cards have been played, but there is no trump" });
  const question = { ...play, played: state.played.join(" "), players: layout.answer.players, cards_only: true };
  const request = play ? want("review", question) : discard;
  if (!request.answer) return notice("Review", waiting(request, "Judging every card"));

  // Judging the mistakes on what their players knew takes longer, so it fills in when it comes.
  const review = want("review", { ...question, hindsight: true }).answer ?? request.answer;
  const moves = review.cards.map((verdict, at) => ({
    ...verdict,
    at,
    explanation: review.explanations[at],
    href: linkTo({ view: "play", at }), // Just before the card, so that another can be tried.
  }));
  return el(
    "div",
    { class: "review" },
    panel(["The hand in ", suitText(review.trump)], charts(review, moves)),
    panel("Mistakes", mistakes(moves)),
    panel("Every trick", tricks(review.players, moves)),
  );
}

function charts(review, moves) {
  const key = (kind, text) => el("li", {}, el("i", { class: ["key", kind] }), text);
  return [
    hint("Each player's tricks, from the first trick on the left to the last on the right."),
    review.players.map((_, seat) => rangeChart(review, moves, seat)),
    el(
      "ul",
      { class: "legend" },
      key("sure", "sure tricks"),
      review.players.length > 2 && key("band", "at most, with help"),
      review.needs.some((need) => need !== null) && key("quota", "quota"),
      key("slip", "a mistake: tap it to try again"),
    ),
  ];
}

function mistakes(moves) {
  const costly = moves.filter((move) => move.cost);
  if (!costly.length) return hint("None: nobody gave up a sure trick.");
  const items = costly.map(({ explanation, href, cost, threw_away_quota: grave }) =>
    el(
      "li",
      {},
      el(
        "a",
        { href },
        el("span", { class: ["slip", grave && "grave"] }, `−${cost}`),
        el("span", {}, explanation, " ", el("u", {}, "Try again")),
      ),
    ),
  );
  return el("ol", { class: "mistakes" }, items);
}

function tricks(players, moves) {
  const rows = Array.from({ length: moves.at(-1).trick }, (_, before) => {
    const trick = moves.filter((move) => move.trick === before + 1);
    const cells = players.map((_, seat) => trick.find((move) => move.seat === seat));
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, before + 1),
      cells.map((move) => trickCell(move, move === trick[0])),
    );
  });
  const head = el(
    "tr",
    {},
    el("td"),
    players.map((name) => el("th", { scope: "col" }, name)),
  );
  return [
    el("table", { class: "tricks" }, el("thead", {}, head), el("tbody", {}, rows)),
    hint("The card led is underlined. Tap any card to go back to it."),
  ];
}

function trickCell(move, wasLed) {
  if (!move) return el("td");
  const attributes = { href: move.href, title: move.explanation, class: [wasLed && "led", move.cost && "costly"] };
  return el("td", {}, el("a", attributes, cardText(move.card), move.cost > 0 && el("small", {}, `−${move.cost}`)));
}
