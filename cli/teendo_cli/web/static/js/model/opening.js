// Putting a hand on the table, and changing the one that is there. Each asks the service, and returns the update.

import { show } from "./lines.js";
import { aboutDeal } from "./questions.js";
import { Failure } from "./requests.js";
import { keptFor, namesOr, newHand, newLine, optionsText, words } from "./state.js";

const opened = (hand, view = "play") => ({ hand, view, reviewing: "main" });
const cardsIn = (cards) => (Array.isArray(cards) ? cards : words(cards));

/** Open a deal of `game` under the names, leader and house rules that are set. `given` overrides them. */
export async function openDeal(ask, state, game, given) {
  const { discard, players, ...question } = given;
  if (question.played) question.discard = discard;
  const leader = state.leader < game.players.length ? state.leader : 0;
  const position = await ask("position", {
    game: game.game,
    options: keptFor(state, game.game).options,
    leader,
    players,
    ...question,
  });
  const hasOwnNames = String(position.players) !== String(game.players);
  const names = hasOwnNames ? position.players : state.names.slice(0, game.players.length);
  await ask("position", { ...aboutDeal(position), players: namesOr(names, game.players) });
  const line = newLine({ trump: position.trump ?? null, discard: cardsIn(discard), played: words(position.played) });
  const hand = newHand({
    ...aboutDeal(position),
    options: optionsText(position.options),
    players: names,
    lines: [line],
    at: line.played.length,
  });
  // The deal that is on the table already keeps its play.
  const isOpen = !line.trump && state.hand && !state.hand.record && (await isSameDeal(ask, state.hand, position));
  if (isOpen) return { ...(await reviseHand(ask, state.hand, { ...aboutDeal(hand), players: names })), view: "play" };
  return opened(hand);
}

async function isSameDeal(ask, hand, { game, deal }) {
  const open = await unlessRefused(ask("position", aboutDeal(hand)));
  return open?.game === game && open.deal === deal;
}

export async function openRandom(ask, state, game) {
  const { deal } = await ask("deal", { game: game.game });
  return openDeal(ask, state, game, { deal });
}

/** With no game picked, the cards tell it. */
export async function openPasted(ask, state, games) {
  const given = questionIn(state.pasted);
  const { game } = await ask("position", { deal: given.deal, game: given.game ?? state.pick });
  return openDeal(
    ask,
    state,
    games.find((each) => each.game === game),
    given,
  );
}

/** The commands also take a question in JSON, such as teendo deal --json prints. */
function questionIn(text) {
  try {
    const question = JSON.parse(text);
    if (question.deal) return question;
  } catch {
    // Then it is a deal on its own.
  }
  return { deal: text };
}

/** A record of several hands is opened once one of them has been chosen. */
export async function openRecord(ask, { text, hand }) {
  if (!text.trim()) throw new Failure("refused", "choose a record's file, or paste its text");
  const found = await ask("record", { record: text, hand });
  if (!hand && found.hands_with_play.length > 1)
    return { record: { text, hands: found.hands_with_play, hand: found.hand } };
  return openPlayed(found);
}

/** Open a hand that the service has given from its first lead. What each seat needs stands in for its quota. */
export function openPlayed({ game, options, deal, leader, players, trump, played, needs, record = null }) {
  const quotas = needs.map((need) => need ?? 0);
  const line = newLine({ trump, played: words(played) });
  const house = optionsText(quotas.every((quota) => quota >= 0) ? { ...options, quotas } : options);
  const hand = newHand({ deal, game, options: house, leader, players, record, lines: [line] });
  return opened(hand, line.played.length ? "review" : "play");
}

/** Change the cards, the leader or the house rules of the open hand, and keep as much of each line as is still legal. */
export async function reviseHand(ask, before, change) {
  const position = await ask("position", aboutDeal({ ...before, ...change }));
  const hand = {
    ...before,
    ...change,
    deal: change.deal ? position.deal : before.deal,
    options: optionsText(position.options),
    record: position.deal === before.deal ? before.record : null,
    draft: null,
  };
  const lines = [];
  for (const line of hand.lines) lines.push(await legalPart(ask, aboutDeal(hand), line));
  const isCut = lines.some((line, place) => line.played.length < hand.lines[place].played.length);
  const notice = isCut
    ? "Some cards that were played no longer fit, and have been taken back. Undo restores them."
    : null;
  return { hand: show({ ...hand, lines }, hand.line, hand.at), notice };
}

async function legalPart(ask, dealt, line) {
  const { trump, discard } = line;
  if (!trump) return line;
  const made = discard.length ? await unlessRefused(ask("discard", { ...dealt, trump, discard })) : {};
  if (!made) return newLine({ trump });
  const play = { ...dealt, trump, deal: made.after_discard ?? dealt.deal };
  let played = line.played;
  while (played.length && !(await unlessRefused(ask("position", { ...play, played })))) played = played.slice(0, -1);
  return { ...line, played };
}

const unlessRefused = (asking) =>
  asking.catch((error) => {
    if (error.kind !== "refused") throw error;
    return null;
  });

/** Return the house rules with one changed, once the service has accepted them. */
export async function withOption(ask, game, options, name, value) {
  const before = await ask("deal", { game, options });
  return optionsText((await ask("deal", { game, options: { ...before.options, [name]: value } })).options);
}
