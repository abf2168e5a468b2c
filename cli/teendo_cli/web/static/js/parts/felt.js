// The green table: each seat's cards and tricks, and the trick in the middle.

import { words } from "../model/state.js";
import { cardFace, cardsText, fan, mark, SUITS, suitText, sureOf } from "./cards.js";
import { box, capitalised, el, para } from "./elements.js";

/** `values` is missing until the solver has answered, and `play` while no card can be played. */
export function felt({ position, values, play, plaque, centre, corner, nearest, better }) {
  const large = nearest ?? position.to_play; // The user's own seat, or else whichever is to play.
  const seats = position.players.map((_, after) => ((nearest ?? 0) + after) % position.players.length);
  const [first, ...others] = seats.map((seat) => seatBox(seat, position, values, play, better, seat === large));
  const parts = [box("across", others), middle(plaque, centre, corner), first];
  return el("section", { class: "felt", "aria-label": "The table" }, parts);
}

export function middle(left, centre, right) {
  return box("middle", box("side", left), centre, box("side", right));
}

/** The game, whatever is unusual about this hand, and the trump. */
export function plaqueOf(game, { trump, high_sevens: sevens = [] }, unusual) {
  const top = sevens.length > 0 && el("small", {}, "top: ", cardsText(sevens));
  return [
    para("title", el("b", {}, game.game), el("span", {}, game.title), el("small", {}, unusual.join(", "))),
    trump && para("plaque", el("small", {}, SUITS[trump] ? "Trump" : "Call"), suitText(trump), top),
  ];
}

function seatBox(seat, position, values, play, better, isLarge) {
  const isTurn = position.to_play === seat;
  function draw(card) {
    if (!isTurn || !play) return cardFace(card);
    if (!position.legal.includes(card)) return cardFace(card, { class: "barred", note: "cannot be played now" });
    const value = values && (values.marks ?? values.cards)[card][seat];
    const isBest = values?.best === card;
    const note =
      values && `worth ${value}${isBest ? ", best" : ""}${card === better ? ", better on what was known" : ""}`;
    const badge = values && mark(value);
    const look = [isBest && "best", card === better && "better"];
    return cardFace(card, { action: () => play(card), badge, note, class: look, "data-next": "" });
  }
  const piles = position.piles[seat]?.map(([up, down]) =>
    pile(up && draw(up), down && cardFace(down, { class: "down", note: "face down" })),
  );
  return seatOf(seat, position, isLarge && "turn", values, holding(position.hands[seat], draw, piles));
}

export function seatOf(seat, position, kind, values, ...cards) {
  const names = { "data-seat": seat, "data-key": `seat ${seat}`, "aria-label": position.players[seat] };
  return el("section", { class: ["seat", kind], ...names }, namePlate(seat, position, values), cards);
}

export function kittyOf(label, cards, ...more) {
  const faces = cards.map((card) => cardFace(card));
  return box("kitty", el("small", {}, capitalised(label)), el("span", { class: "fan" }, faces), more);
}

export const pile = (up, down) => el("span", { class: "pile" }, down, up);

export function holding(cards, draw, piles) {
  const style = { "--held": Math.max(cards.length, 1) };
  return el("div", { class: "holding", style }, fan(cards, draw), piles && box("piles", piles));
}

function namePlate(seat, position, values) {
  const [won, needs] = [position.tricks?.[seat] ?? 0, position.needs?.[seat]];
  return box(
    "plate",
    el("h2", {}, position.players[seat]),
    el("span", { class: "won" }, needs == null ? `won ${won}` : `won ${won}, quota ${needs}`),
    values && el("span", { class: "outlook" }, outlook(seat, position, values)),
  );
}

function outlook(seat, position, { guaranteed, tricks, marks }) {
  const against = marks && position.needs?.[seat] != null && mark(marks[position.trump][seat]);
  if (position.to_play === null) return against;
  if (tricks) return [`ends with ${tricks[seat]}`, against];
  return [sureOf(position.trump, guaranteed[seat]), against];
}

/** A finished trick stays on the table until the next lead. The seat `nearest` is drawn in the middle. */
export function trickCards({ players, seats, winners, played: text }, nearest = 0) {
  const played = words(text);
  const before = Math.max(Math.ceil(played.length / players.length) - 1, 0);
  const slots = players.map((name, seat) => {
    const place = seats.indexOf(seat, before * players.length);
    const look = { class: [seat === winners[before] && "winner", "landing"] };
    const card = place < 0 ? el("span", { class: "card empty" }) : cardFace(played[place], look);
    const around = (seat - nearest + players.length) % players.length;
    return el("figure", { "data-seat": around }, card, el("figcaption", {}, name));
  });
  return el("div", { class: ["trick", winners[before] !== undefined && "taken"] }, slots);
}

export function trickNews({ players, seats, winners, to_play: turn }) {
  if (turn === null) return "The hand is over.";
  const name = el("b", {}, players[turn]);
  const leads = players[turn] === "You" ? "lead" : "leads";
  if (seats.length % players.length) return [`Trick ${winners.length + 1}: `, name, " to play"];
  return winners.length ? [name, ` won it, and ${leads}`] : ["Trick 1: ", name, ` ${leads}`];
}

export const centreOf = (...children) => box("centre", children);
export const news = (...children) => el("p", { class: "news", "data-spoken": "" }, children);
