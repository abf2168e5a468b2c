// The green table: each seat's cards and tricks, and the trick in the middle.

import { words } from "./address.js";
import { cardFace, fan, mark, suitText } from "./cards.js";
import { el } from "./dom.js";

/** `values` is missing until the solver has answered. `centre` and `corner` are drawn by the caller. */
export function felt({ position, game, values, play, centre, corner }) {
  const [first, ...others] = position.players.map((_, seat) => seatBox(seat, position, game, values, play));
  const trump = position.trump && el("p", { class: "plaque" }, el("small", {}, "Trump"), suitText(position.trump));
  const options = Object.keys(position.options ?? {}).map((name) => name.replaceAll("_", " "));
  const title = el("p", { class: "title" }, el("b", {}, game.game), game.title, el("small", {}, options.join(", ")));
  return el(
    "section",
    { class: "felt", "aria-label": "The table" },
    el("div", { class: "across" }, others),
    el(
      "div",
      { class: "middle" },
      el("div", { class: "side" }, title, trump),
      centre,
      el("div", { class: "side" }, corner),
    ),
    first,
  );
}

function seatBox(seat, position, game, values, play) {
  const isTurn = position.to_play === seat;
  function draw(card) {
    if (!isTurn) return cardFace(card);
    if (!position.legal.includes(card)) return cardFace(card, { class: "barred", note: "cannot be played now" });
    const value = values && (values.marks ?? values.cards)[card][seat];
    const isBest = values?.best === card;
    const note = values && `worth ${value}${isBest ? ", best" : ""}`;
    const badge = values && mark(value);
    return cardFace(card, { action: () => play(card), badge, note, class: isBest && "best", "data-next": "" });
  }
  const piles = position.piles[seat]?.map((cards) => pile(cards, draw));
  const attributes = { class: ["seat", isTurn && "turn"], "data-seat": seat, "aria-label": position.players[seat] };
  return el(
    "section",
    attributes,
    namePlate(seat, position, game, values),
    el("div", { class: "holding" }, fan(position.hands[seat], draw), piles && el("div", { class: "piles" }, piles)),
  );
}

function pile([up, down], draw) {
  return el("span", { class: "pile" }, down && cardFace(down, { class: "down", note: "face down" }), up && draw(up));
}

function namePlate(seat, position, game, values) {
  const [won, needs] = [position.tricks?.[seat] ?? 0, position.needs?.[seat]];
  const counters = Array.from({ length: Math.max(won, needs ?? 0) }, (_, place) =>
    el("i", { class: [place < won && "won", place >= needs && "extra"] }),
  );
  return el(
    "div",
    { class: "plate" },
    el("h3", {}, position.players[seat]),
    el("span", { class: "counters", "aria-hidden": true }, counters),
    el("span", { class: "won" }, needs == null ? `won ${won}` : `won ${won}, quota ${needs}`),
    el("span", { class: "outlook" }, values && outlook(seat, position, values)),
  );
}

function outlook(seat, position, { guaranteed, tricks, marks }) {
  const against = marks && mark(marks[position.trump][seat]);
  if (position.to_play === null) return against;
  if (tricks) return [`ends with ${tricks[seat]}`, against];
  return [`sure of ${guaranteed[seat]}`, against];
}

let landed = { played: "", at: 0 };

/** A finished trick stays on the table until the next lead. `afterwards` is offered when the hand is over. */
export function trickSoFar(position, afterwards) {
  const { players, seats, winners, to_play: turn } = position;
  const played = words(position.played);
  const number = Math.max(Math.ceil(played.length / players.length), 1);
  const winner = winners[number - 1];
  if (landed.played !== position.played) landed = { played: position.played, at: performance.now() };

  const slots = players.map((name, seat) => {
    const place = seats.indexOf(seat, (number - 1) * players.length);
    const look = {
      class: [seat === winner && "winner", place === played.length - 1 && "landing"],
      style: { "animation-delay": `${landed.at - performance.now()}ms` }, // Redrawing must not start it again.
    };
    const card = place < 0 ? el("span", { class: "card empty" }) : cardFace(played[place], look);
    return el("figure", { "data-seat": seat }, card, el("figcaption", {}, name));
  });
  const name = (seat) => el("b", {}, players[seat]);
  let news = ["The hand is over."];
  if (turn !== null && winner === undefined)
    news = [`Trick ${number}: `, name(turn), played.length ? " to play" : " leads"];
  else if (turn !== null) news = [name(winner), " won it, and leads"];
  return el(
    "div",
    { class: "centre" },
    el("div", { class: "trick" }, slots),
    el("p", { class: "news", "data-spoken": "" }, news),
    turn === null && afterwards,
  );
}
