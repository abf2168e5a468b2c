// How cards, suits and marks look and are read out.

import { box, button, el, joined } from "./elements.js";

export const SUITS = {
  S: { symbol: "♠", word: "spades" },
  H: { symbol: "♥", word: "hearts" },
  D: { symbol: "♦", word: "diamonds" },
  C: { symbol: "♣", word: "clubs" },
};
const FACES = { A: "ace", K: "king", Q: "queen", J: "jack", x: "a small one", "?": "a forgotten one" };
const calls = {};
const NOT_EMOJI = "\ufe0e";

const rankOf = (card) => card[0].replace("T", "10");
export const cardWords = (card) => `${FACES[card[0]] ?? rankOf(card)} of ${SUITS[card[1]]?.word ?? "any suit"}`;
export const suitWord = (suit) => calls[suit]?.word ?? suit;

/** The service says what each call is named, and whether tricks are then wanted. */
export const learnCalls = (known) => Object.assign(calls, known);
export const isCall = (word) => Object.hasOwn(calls, word);
export const isAvoiding = (call) => calls[call]?.tricks_are_bad;
export const sureOf = (call, tricks) => `${isAvoiding(call) ? "at most" : "sure of"} ${tricks}`;

export function pip(suit, className) {
  const symbol = SUITS[suit] ? SUITS[suit].symbol + NOT_EMOJI : "";
  return el("span", { class: ["pip", `suit-${suit}`, className], "aria-hidden": true }, symbol);
}

export const suitText = (suit) => el("span", { class: "suit" }, pip(suit), el("span", {}, suitWord(suit)));

/** A card in a sentence: "10♥". */
export function cardText(card) {
  const attributes = { class: ["card-text", `suit-${card[1]}`], role: "img", "aria-label": cardWords(card) };
  return el("span", attributes, rankOf(card), pip(card[1]));
}

export const cardsText = (cards) => joined(cards.map(cardText), " ");

/** A playing card, which is a button if it has an `action`. `note` is read out after its name. */
export function cardFace(card, { action, note, badge, class: classes, ...attributes } = {}) {
  const corner = el("span", { class: "corner" }, el("b", {}, rankOf(card)), pip(card[1]));
  const face = [corner, pip(card[1], "large"), badge];
  const common = {
    class: ["card", `suit-${card[1]}`, classes].flat(),
    "data-card": card,
    "aria-label": [cardWords(card), note].filter(Boolean).join(", "),
    ...attributes,
  };
  return action ? button(face, action, { "data-key": card, ...common }) : el("span", { role: "img", ...common }, face);
}

/** Cards fanned out suit by suit, in the order given. */
export function fan(cards, draw = (card) => cardFace(card)) {
  const suitOf = (suit) => suit.map((card) => draw(card));
  const suits = bySuit(cards).map((suit) => el("span", { class: "fan" }, suitOf(suit)));
  const hasLongSuit = suits.some((suit) => suit.children.length > 7);
  return box(["hand", hasLongSuit && "long-suit"], suits);
}

export function bySuit(cards) {
  const holdings = Object.keys(SUITS).map((suit) => cards.filter((card) => card[1] === suit));
  return holdings.filter((holding) => holding.length);
}

/** One of the service's marks, "=", "+1" or "-1", or else a plain count of tricks. */
export function mark(value) {
  const text = String(value);
  const kind = { "=": "level", "+": "over", "-": "under" }[text[0]];
  return el("span", { class: ["mark", kind] }, text.replace("-", "−"));
}
