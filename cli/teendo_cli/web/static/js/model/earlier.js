// What release 2 stored, which is version 1: one open deal, and for each game a draft, a call and one player's steps.

import { BLANK, digest, FIRST_GAME, isWorthKeeping, newHand } from "./state.js";

/** In 7-8 a card used to be turned after the trick unless asked, and the steps of a hand came in that order. */
export function asTappedThen(hand) {
  if (hand.game !== "7-8" || !hand.steps.length || hand.options.includes("turn_at_once")) return hand;
  return { ...hand, options: `${hand.options} turn_at_once=false`.trim() };
}

/** Return the timeline, and put its hands on the shelf. The ids are fixed, so that a second tab adds nothing. */
export function fromVersion1({ past, present, future }, shelf) {
  const deals = [...past, ...future].flatMap(handsIn).filter(({ kind }) => kind === "deal");
  for (const hand of [...handsIn(present), ...deals]) if (!shelf.get("hand", hand.id)) shelf.put("hand", hand);
  return { past: past.map(stateOf), present: stateOf(present), future: future.map(stateOf) };
}

function handsIn({ hand, games = {}, names: players = [], leader = 0, pick, pasted, record }) {
  const made = (kind, key, fields) => newHand(kind, { id: `${kind}-${digest(key)}`, ...fields });
  const byGame = Object.entries(games).flatMap(([game, { options = "", draft, cards = [], mine }]) => [
    draft && made("draft", game, { game, options, players, leader, draft }),
    made("call", game, { game, options, cards }),
    asTappedThen(made("mine", game, { game, options, players, ...mine })),
  ]);
  const game = pick ?? FIRST_GAME;
  const texts = [pasted, record?.text].map((text) => text && made("draft", text, { game, players, text }));
  const deal = hand && made("deal", [hand.game, hand.deal, hand.record], hand);
  return [deal, ...byGame, ...texts].filter((each) => each && isWorthKeeping(each));
}

function stateOf(old) {
  const { view, pick = null, names = [], games = {}, values = BLANK.values, reviewing = BLANK.reviewing } = old;
  const by = ["paste", "record"].includes(old.by) ? "paste" : "tap";
  const hands = handsIn(old).filter(({ kind, game }) => kind === "deal" || game === (pick ?? FIRST_GAME));
  const kind = { deal: "draft", call: "call", mine: "mine" }[view] ?? "deal";
  const own = hands.filter((hand) => hand.kind === kind);
  const last = Object.fromEntries(hands.map((hand) => [hand.kind, hand.id]));
  const rules = Object.fromEntries(Object.entries(games).map(([game, { options = "" }]) => [game, options]));
  return { ...BLANK, view, pick, names, values, reviewing, by, last, rules, hand: own.at(by === "tap" ? 0 : -1) };
}
