// The part of the address after the #. It holds the open hand, and opening one never changes a hand that is kept.

import { asTappedThen } from "./earlier.js";
import { arrive, keptLike, pickGame, suits, VIEWS, withHand } from "./places.js";
import { BLANK_DRAFT, FIRST_GAME, isWorthKeeping, newHand, newLine, words } from "./state.js";

const VERSION = 2; // A link without one is of version 1.

/** That of a match is only its name, since its record has every card. To share, it deals the same cards again. */
export function linkOf(state, { toShare = false } = {}) {
  const { view, hand, puzzle } = state;
  let keys = view === "puzzle" && puzzle ? { pick: puzzle.game, date: puzzle.date, seed: puzzle.seed?.toString() } : {};
  if (suits(hand, view) && (view !== "match" || toShare)) keys = keysOf(hand);
  if (keys.deal) {
    const { lines, line, at } = hand;
    const looks = { values: state.values === "selfish", reviewing: state.reviewing === "variation" };
    for (const [key, isSet] of Object.entries(looks)) keys[key] = isSet && state[key];
    Object.assign(keys, { line, at: at < lines[line].played.length && String(at) });
  }
  const link = new URLSearchParams({ view, v: VERSION });
  for (const [key, value] of Object.entries({ ...keys, by: view === "deal" && state.by !== "tap" && state.by })) {
    const values = [value].flat();
    if (values.some(Boolean)) for (const one of values) link.append(key, one);
  }
  return `#${link}`;
}

function keysOf(hand) {
  const { kind, game, options, leader, seat } = hand;
  const players = hand.players.some(Boolean) ? hand.players : [];
  const table = { pick: game, options, players };
  if (kind === "draft") return { ...table, leader, draft: hand.draft.cards, text: hand.text };
  if (kind === "call") return { pick: game, options, cards: hand.cards.join(" ") };
  if (kind === "match") return { pick: game, options, seed: hand.seed?.toString(), level: hand.level };
  if (kind === "memory") return { ...table, leader, seat: seat?.toString(), told: hand.text, number: hand.number };
  if (kind === "mine") {
    const spent = hand.spent.map((own) => own.join(" "));
    const [up, score, tricks] = [hand.up, hand.score, hand.tricks].map((numbers) => numbers?.join(" "));
    return { ...table, seat, up, score, tricks, before: hand.before, spent, steps: hand.steps.join(".") };
  }
  const parts = ({ trump, discard, played }) => ({ trump, discard: discard.join(" "), played: played.join(" ") });
  const variation = hand.lines.slice(1).map((each) => Object.values(parts(each)).join("."));
  return { deal: hand.deal, game, options, leader, players, ...parts(hand.lines[0]), variation, record: hand.record };
}

/** The browser's history has the `id` of the hand at this address, which is then opened as it is now. */
export function openLink(state, shelf, text, id) {
  const link = new URLSearchParams(text.replace(/^#/, ""));
  const keys = Object.fromEntries(link);
  if (!Object.keys(keys).length) return state;
  const asked = keys.view ?? (keys.deal || keys.told ? "play" : "deal");
  const view = VIEWS.includes(asked) ? asked : "deal";
  let next = { ...state };
  if (view === "deal") next.by = ["paste", "record"].includes(keys.by) ? "paste" : "tap";
  if (view === "puzzle") return { ...next, view, puzzle: puzzleIn(keys, state.puzzle) };
  if (suits(shelf.get("hand", id), view)) return withHand(next, shelf.get("hand", id), view);

  const told = handsIn(link, keys, view);
  const hands = told.map((hand) => keptLike(shelf, hand, keysOf));
  const place = hands.findIndex((hand) => suits(hand, view));
  for (const other of hands) if (other !== hands[place] && isWorthKeeping(other)) shelf.put("hand", other);
  const hand = hands[place];
  if (hand?.kind === "deal") {
    const { line, at, choice } = told[place];
    next.values = keys.values === "selfish" ? "selfish" : "guaranteed";
    next.reviewing = keys.reviewing === "variation" ? "variation" : "main";
    return withHand(next, { ...hand, line, at, choice }, view);
  }
  if (hand && (isWorthKeeping(hand) || keys.seed)) return withHand(next, hand, view);
  // The address of an empty screen, as in a bookmark, leads to the work that has been done there since.
  next = arrive(next, shelf, view);
  if (!hand || (isWorthKeeping(next.hand) && (!keys.pick || keys.pick === next.hand.game))) return next;
  if (keys.pick) next = pickGame(next, shelf, keys.pick);
  const given = ["options", "players", "leader", "seat", "up"].filter((key) => key in keys && key in hand);
  const fields = Object.fromEntries(given.map((key) => [key, hand[key]]));
  return isWorthKeeping(next.hand) ? next : withHand(next, { ...next.hand, ...fields }, view);
}

function puzzleIn({ pick: game = FIRST_GAME, date = null, seed }, open) {
  const asked = { game, date, seed: count(seed) ?? null };
  const isOpen = open && Object.keys(asked).every((key) => open[key] === asked[key]);
  return isOpen ? open : { ...asked, tried: [] };
}

/** An address of version 1 may hold a deal beside what its screen shows. */
function handsIn(link, keys, view) {
  const players = link.getAll("players");
  const leader = count(keys.leader) ?? (keys.leader || 0); // The service says what is wrong with one that is no number.
  const table = { game: keys.pick ?? keys.game ?? FIRST_GAME, options: keys.deal ? "" : (keys.options ?? ""), players };
  const numbers = (text) => (text ? words(text).map(Number) : null);
  const hands = [];
  if (keys.deal) hands.push(dealIn(link, keys, { players, leader }));
  if (keys.told) {
    const told = { text: keys.told, seat: count(keys.seat) ?? null, number: count(keys.number) ?? null };
    hands.push(newHand("memory", { ...table, ...told, leader }));
  }
  if (view === "mine" || keys.steps) {
    const steps = (keys.steps ?? "").split(".").filter(Boolean);
    const evening = { up: numbers(keys.up) ?? [], score: numbers(keys.score), before: count(keys.before) ?? 0 };
    const spent = link.getAll("spent").map(words);
    const seat = count(keys.seat) ?? 0;
    const hand = newHand("mine", { ...table, ...evening, seat, steps, spent, tricks: numbers(keys.tricks) });
    hands.push(keys.v ? hand : asTappedThen(hand));
  }
  const draft = { ...BLANK_DRAFT, cards: keys.draft ?? "" };
  if (view === "deal" || keys.draft) hands.push(newHand("draft", { ...table, leader, draft, text: keys.text ?? "" }));
  if (view === "call" || keys.cards) hands.push(newHand("call", { ...table, cards: words(keys.cards) }));
  const dealing = { seed: count(keys.seed) ?? null, level: keys.level ?? null };
  if (view === "match") hands.push(newHand("match", { ...table, ...dealing }));
  return hands;
}

function dealIn(link, keys, table) {
  const lineOf = (trump, discard, played) =>
    newLine({ trump: trump || null, discard: words(discard), played: words(played) });
  const variations = link.getAll("variation").map((text) => lineOf(...text.split(".")));
  const lines = [lineOf(keys.trump, keys.discard, keys.played), ...variations];
  const line = count(keys.line) < lines.length ? count(keys.line) : 0;
  return newHand("deal", {
    ...table,
    deal: keys.deal,
    game: keys.game || null,
    options: keys.options ?? "",
    record: keys.record || null,
    lines,
    line,
    at: Math.min(count(keys.at) ?? Infinity, lines[line].played.length),
    choice: keys.choosing ? words(keys.choice) : null,
  });
}

const count = (text) => (/^\d{1,15}$/.test(text) ? Number(text) : undefined);
