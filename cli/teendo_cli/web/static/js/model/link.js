// The part of the address after the #. It holds what the open screen shows, and opening one changes only that.

import { BLANK_DRAFT, keep, keptFor, newHand, newLine, pickedName, words } from "./state.js";

const HAND_VIEWS = ["play", "review", "edit"];
const VIEWS = [...HAND_VIEWS, "deal", "mine", "call"];

export function linkOf(state) {
  const { view, hand } = state;
  const { options, draft, cards, mine } = keptFor(state);
  const table = { pick: pickedName(state), options };
  let keys = {};
  if (HAND_VIEWS.includes(view) && hand)
    keys = {
      ...handKeys(hand),
      values: state.values === "selfish" && "selfish",
      reviewing: state.reviewing === "variation" && "variation",
    };
  if (view === "deal") keys = { pick: state.pick, by: state.by !== "tap" && state.by, draft: draft.cards };
  if (view === "call") keys = { ...table, cards: cards.join(" ") };
  if (view === "mine")
    keys = { ...table, players: state.names, seat: mine.seat, up: mine.up.join(" "), steps: mine.steps.join(".") };

  const link = new URLSearchParams({ view });
  for (const [key, value] of Object.entries(keys)) {
    const values = [value].flat();
    if (values.some(Boolean)) for (const one of values) link.append(key, one);
  }
  return `#${link}`;
}

function handKeys({ deal, game, options, leader, players, record, lines, line, at }) {
  const parts = ({ trump, discard, played }) => ({ trump, discard: discard.join(" "), played: played.join(" ") });
  const variation = lines.slice(1).map((each) => Object.values(parts(each)).join("."));
  const place = { line, at: at < lines[line].played.length && String(at) };
  return { deal, game, options, leader, players, ...parts(lines[0]), variation, ...place, record };
}

export function openLink(state, text) {
  const link = new URLSearchParams(text.replace(/^#/, ""));
  const keys = Object.fromEntries(link);
  if (!Object.keys(keys).length) return state;
  const asked = keys.view ?? (keys.deal ? "play" : "deal");
  const view = VIEWS.includes(asked) ? asked : "deal";
  let next = { ...state, view, pick: keys.pick ?? (HAND_VIEWS.includes(view) ? null : keys.game) ?? state.pick };

  if (keys.deal) {
    next.hand = handIn(link, keys);
    next.values = keys.values === "selfish" ? "selfish" : "guaranteed";
    next.reviewing = keys.reviewing === "variation" ? "variation" : "main";
  }
  if (view === "deal") next.by = keys.by ?? "tap";
  if (keys.draft) next = keep(next, { draft: { ...BLANK_DRAFT, cards: keys.draft } });
  if (keys.cards) next = keep(next, { cards: words(keys.cards) });
  if (!keys.deal && (view === "call" || view === "mine")) next = keep(next, { options: keys.options ?? "" });
  if (view === "mine") {
    const steps = (keys.steps ?? "").split(".").filter(Boolean);
    next = keep(next, { mine: { seat: count(keys.seat) ?? 0, up: words(keys.up).map(Number), steps, chosen: [] } });
    if (keys.players) next.names = link.getAll("players");
  }
  return next;
}

function handIn(link, keys) {
  const lineOf = (trump, discard, played) =>
    newLine({ trump: trump || null, discard: words(discard), played: words(played) });
  const variations = link.getAll("variation").map((text) => lineOf(...text.split(".")));
  const lines = [lineOf(keys.trump, keys.discard, keys.played), ...variations];
  const line = count(keys.line) < lines.length ? count(keys.line) : 0;
  return newHand({
    deal: keys.deal,
    game: keys.game || null,
    options: keys.options ?? "",
    leader: count(keys.leader) ?? (keys.leader || 0), // The service says what is wrong with one that is no number.
    players: link.getAll("players"),
    record: keys.record || null,
    lines,
    line,
    at: Math.min(count(keys.at) ?? Infinity, lines[line].played.length),
    choice: keys.choosing ? words(keys.choice) : null,
  });
}

const count = (text) => (/^\d+$/.test(text) ? Number(text) : undefined);
