// The hand as played and its variations. A line is a trump, a discard and cards, and the first is the main line.

import { newId, newLine } from "./state.js";

export const lineInView = (hand) => hand.lines[hand.line];

/** As in teendo solve: once cards are played with no discard named, the hands stand as they were written. */
export const leavesKitty = (line) => line.played.length > 0 && !line.discard.length;

export const sameCards = (some, others) => String([...some].sort()) === String([...others].sort());
export const sameStart = (line, other) => line.trump === other.trump && sameCards(line.discard, other.discard);

/** Return how many cards two lines have in common before they part. */
export function sharedCards(line, other) {
  if (!sameStart(line, other)) return 0;
  const parting = line.played.findIndex((card, at) => card !== other.played[at]);
  return parting < 0 ? line.played.length : parting;
}

/** A variation in which nothing was played is forgotten on leaving it. */
export function show(hand, line, at) {
  const shown = hand.lines[line];
  const lines = hand.lines.filter((each, place) => !place || each === shown || each.played.length);
  return {
    ...hand,
    lines,
    line: lines.indexOf(shown),
    at: Math.min(Math.max(at, 0), shown.played.length),
    choice: null,
    runsTo: 0,
  };
}

export const step = (hand, by) => show(hand, hand.line, hand.at + by);
export const backToMain = (hand) => show(hand, 0, sharedCards(lineInView(hand), hand.lines[0]));

/** Show a line after `at` of its cards. It is added as a variation unless a known line starts with all of it. */
export function tryLine(hand, line, at = line.played.length) {
  const holdsIt = (known) => sameStart(line, known) && sharedCards(line, known) === line.played.length;
  const known = holdsIt(lineInView(hand)) ? hand.line : hand.lines.findIndex(holdsIt);
  if (known >= 0) return show(hand, known, at);
  return show({ ...hand, lines: [...hand.lines, line] }, hand.lines.length, at);
}

/** `discard` is the one on the table, which the line keeps from its first card on. */
export function play(hand, card, discard) {
  const now = lineInView(hand);
  const line = { ...now, discard, played: [...now.played.slice(0, hand.at), card] };
  const isOnlyLead = hand.lines.length === 1 && now.played.length === 1 && !hand.record; // It is being taken back.
  const rejoins = hand.line > 0 && !now.played.length && hand.lines.some((known) => sharedCards(line, known));
  if ((hand.at < now.played.length && !isOnlyLead) || rejoins) return tryLine(hand, line);
  return { ...hand, lines: hand.lines.map((each) => (each === now ? line : each)), at: hand.at + 1 };
}

/** Until a card has been played, another trump or discard changes the main line. After that it is a variation. */
export function begin(hand, trump, discard) {
  const [main, ...variations] = hand.lines;
  const line = newLine({ trump, discard });
  if (main.played.length || hand.record) return tryLine(hand, line);
  return show({ ...hand, lines: [line, ...variations] }, 0, 0);
}

/** `discard` is for a trump for which the user has chosen none. */
export function chooseTrump(hand, trump, discard) {
  if (lineInView(hand).trump === trump) return hand;
  const known = hand.lines.findIndex((line) => line.trump === trump);
  return known < 0 ? begin(hand, trump, hand.discards[trump] ?? discard) : show(hand, known, 0);
}

/** The old main line stays, as a variation. A record says nothing of another trump, so that makes a new hand. */
export function makeMain(hand) {
  const line = lineInView(hand);
  const own = hand.record && !sameStart(line, hand.lines[0]) ? { record: null, id: newId() } : {};
  return show({ ...hand, ...own, lines: [line, ...hand.lines.filter((other) => other !== line)] }, 0, hand.at);
}

export function dropVariation(hand) {
  const back = backToMain(hand);
  return { ...back, lines: back.lines.filter((line) => line !== lineInView(hand)) };
}
