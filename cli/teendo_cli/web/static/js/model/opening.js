// Putting a hand on the table, and changing the one that is there. Each asks the service, and returns the update.

import { show } from "./lines.js";
import { blank, keptLike, withHand } from "./places.js";
import { aboutDeal } from "./questions.js";
import { Failure, unlessRefused } from "./requests.js";
import { namesOr, newHand, newId, newLine, onHand, optionsText, words } from "./state.js";

/** Put a hand in place of the draft that it was made from. */
const made =
  ({ id, name }, hand, view, notice = null) =>
  (state) => ({ ...withHand(state, { ...hand, id, name }, view), reviewing: "main", notice });

/** Open these cards under the draft's game, names, leader and house rules. */
export async function openDeal(ask, draft, game, deal) {
  const position = await ask("position", { ...aboutDeal(draft), deal, players: namesOr(draft.players, game.players) });
  const hand = { ...aboutDeal(position), options: optionsText(position.options), players: draft.players };
  return made(draft, newHand("deal", hand), "play");
}

/** Cards that have been tapped or pasted stay in their draft. */
export async function openRandom(ask, draft, game) {
  const { deal } = await ask("deal", { game: game.game });
  return openDeal(ask, { ...draft, id: newId(), name: "" }, game, deal);
}

/** Open whatever text the commands read. A record of several hands is opened once one of them has been chosen. */
export async function openPasted(ask, state, games) {
  const { hand: draft, pick } = state;
  if (!draft.text.trim()) throw new Failure("refused", "paste a deal or a record, or choose its file");
  // The draft stays if it has more than this hand: tapped cards, or a record's other hands.
  const kept = /\w/.test(draft.draft.cards) || draft.numbers.length ? { id: newId(), name: "" } : draft;
  const { steps, game: named, options, players, seat, up } = jsonIn(draft.text);
  if (steps) {
    const view = await ask("view", { steps, game: named, options, players, seat, up });
    const table = { game: view.game, options: optionsText(view.options), players: view.players };
    return made(kept, newHand("mine", { ...table, steps, seat: Number(seat ?? 0), up: [up ?? []].flat() }), "mine");
  }
  let [question, told] = [{ deal: draft.text, hand_number: draft.number }, null];
  // The cards may not tell the game, and one hand alone does not say whose it is.
  for (const more of [{}, { game: pick }, { game: pick, seat: 0 }]) {
    told = await unlessRefused(ask("tell", { ...question, ...more }));
    if (!told) continue;
    question = { ...question, ...more };
    break;
  }
  told ??= await ask("tell", question);
  if (!draft.number && told.hands_with_play.length > 1)
    return onHand({ numbers: told.hands_with_play, number: told.hand });
  // Each thing that is set on the screen counts, unless the text says otherwise.
  async function add(more, isTaken = () => true) {
    const other = await unlessRefused(ask("tell", { ...question, ...more }));
    if (other && isTaken(other)) [told, question] = [other, { ...question, ...more }];
  }
  const spelled = (text) => text.toLowerCase().includes(told.game) || /game"? *[:=-]/i.test(text);
  if (pick && pick !== told.game && !spelled(draft.text)) await add({ game: pick });
  const roles = games.find(({ game }) => game === told.game).players;
  const isRecord = draft.text.startsWith("teendo record");
  if (!isRecord) {
    const house = told.game === draft.game ? draft.options : blank(state, "draft", told.game).options;
    if (house && !Object.keys(told.options).length) await add({ options: house });
    if (draft.players.some(Boolean))
      await add({ players: namesOr(draft.players, roles) }, (other) => isSameTable(told, other));
    if (draft.leader && !told.leader && !told.played.length) await add({ leader: draft.leader });
  }
  const notice = told.warnings.join(" ") || null;
  const view = told.played.length ? "review" : "play";
  const table = { game: told.game, options: optionsText(told.options), players: told.players, leader: told.leader };
  if (!told.open) {
    const memory = { options: question.options ?? "", text: draft.text, number: draft.number, seat: told.seat };
    return made(kept, newHand("memory", { ...table, ...memory }), view, notice);
  }
  const record = told.hands_with_play.length > 0 && (await unlessRefused(ask("record", question)));
  if (record) return made(kept, playedHand(record), view, notice);
  const { deal, discard, played } = told.open;
  const lines = [newLine({ trump: told.trump, discard, played })];
  const hand = newHand("deal", { ...table, deal, lines, at: played.length });
  return made(isRecord ? { id: newId(), name: "" } : kept, hand, view, notice); // One that stops before its lead.
}

/** Typed names may put named hands in their seats, but do not replace the names in the text. */
const isSameTable = (told, other) => told.players.every((name) => other.players.includes(name));

export function jsonIn(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** Return a hand that the service has given from its first lead. What each seat needs stands in for its quota. */
export function playedHand(found) {
  const { game, options, leader, players, trump, played, needs, record = null, discard = [] } = found;
  const quotas = needs.map((need) => need ?? 0);
  const isChanged = String(quotas) !== String(found.quotas) && quotas.every((quota) => quota >= 0);
  const house = optionsText(isChanged ? { ...options, quotas } : options);
  const lines = [newLine({ trump, discard, played: words(played) })];
  const deal = discard.length ? found.called_on : found.deal;
  return newHand("deal", { deal, game, options: house, leader, players, record, lines });
}

/** Open a hand that is made from another. If it has been opened before, that one comes with its variations. */
export const withCopy = (shelf, hand, view) => (state) => {
  const kept = keptLike(shelf, hand, (each) => [aboutDeal(each), each.record, each.lines[0]]);
  return { ...withHand(state, kept, view), reviewing: "main" };
};

/**
 * Return the update that changes the cards, the leader or the house rules of a hand. If that cuts the play short, it
 * makes a new hand, and the old one stays as it was.
 */
export async function reviseHand(ask, before, change) {
  const position = await ask("position", aboutDeal({ ...before, ...change }));
  const keys = { ...change, options: optionsText(position.options) };
  if (change.deal) Object.assign(keys, { deal: position.deal, draft: null, discards: {} });
  if (change.deal && position.deal !== before.deal && before.record) Object.assign(keys, { record: null, id: newId() });
  const lines = [];
  for (const line of before.lines) lines.push(await legalPart(ask, aboutDeal({ ...before, ...keys }), line));
  const isCut = JSON.stringify(lines) !== JSON.stringify(before.lines);
  const notice = "Some of the play no longer fits, and is left out here. The hand as it was is still in My hands.";
  return (state) => {
    if (state.hand?.id !== before.id) return state;
    if (!isCut) return onHand(keys)(state);
    return { ...state, notice, hand: show({ ...state.hand, ...keys, id: newId(), lines }, before.line, before.at) };
  };
}

async function legalPart(ask, dealt, line) {
  const { trump, discard } = line;
  if (!trump) return newLine();
  const made = discard.length ? await unlessRefused(ask("discard", { ...dealt, trump, discard })) : {};
  if (!made) return newLine({ trump });
  const play = { ...dealt, trump, deal: made.after_discard ?? dealt.deal, settled: !discard.length };
  for (let count = line.played.length; count >= 0; count--) {
    const played = line.played.slice(0, count);
    if (await unlessRefused(ask("position", { ...play, played }))) return { ...line, played };
  }
  return newLine();
}

/** Return the house rules with one changed, once the service has accepted them. */
export async function withOption(ask, game, options, name, value) {
  const before = (await unlessRefused(ask("deal", { game, options })))?.options;
  return optionsText((await ask("deal", { game, options: { ...before, [name]: value } })).options);
}
