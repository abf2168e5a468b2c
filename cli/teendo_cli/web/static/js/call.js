// The "What should I call?" screen: the caller's cards in, and a bar for each trump out.

import { go } from "./address.js";
import { want } from "./api.js";
import { fan, suitText } from "./cards.js";
import { button, el, hint, panel, plural, row } from "./dom.js";
import { gamePicker, packGrid, pickedGame } from "./pickers.js";
import { waiting } from "./waiting.js";

const SEED = 1; // Fixed, so that a copied link draws the same deals.
let shownAdvice = null;

export function callScreen(state, games) {
  const game = pickedGame(state, games);
  const cards = game.pack.filter((card) => state.cards.includes(card)).slice(0, game.call_cards);
  const missing = game.call_cards - cards.length;
  const hold = (held) => go({ cards: held }, { replace: true });
  function toggle(card) {
    if (cards.includes(card)) hold(cards.filter((other) => other !== card));
    else if (missing) hold([...cards, card]);
  }
  const instruction = missing
    ? `Tap the ${game.call_cards} cards that you hold when you name trump: ${missing} to go.`
    : "Tap a card again to take it back.";
  return el(
    "div",
    { class: "call" },
    gamePicker(games, game),
    panel(
      "Your cards",
      el("p", { class: "hint", "data-spoken": missing > 0 && "" }, instruction),
      packGrid(game.pack, cards, toggle),
      row(button("Clear", cards.length > 0 && (() => go({ cards: [] })))),
    ),
    advicePanel(game, cards, !missing && want("trump", { cards, game: game.game, seed: SEED })),
  );
}

function advicePanel(game, cards, request) {
  const spaces = Array.from({ length: cards.length ? 0 : 5 }, () => el("span", { class: "card empty" }));
  const held = el("div", { class: "felt held" }, cards.length ? fan(cards) : el("div", { class: "hand" }, spaces));
  let content = hint("The advice appears here once all your cards are in.");
  if (request) content = request.answer ? advice(request.answer, game) : waiting(request, "Dealing the unseen cards");
  const box = panel("What to call", held, content);
  // On a phone it lies below the pack, out of sight.
  const stage = request && (request.answer ?? request);
  if (stage && stage !== shownAdvice) requestAnimationFrame(() => box.scrollIntoView({ block: "nearest" }));
  shownAdvice = stage;
  return box;
}

function nameOf({ action }) {
  const [verb, suit] = action.split(" ");
  return suit ? suitText(suit) : el("span", { class: "suit" }, verb);
}

function advice({ choices, samples, notes }, game) {
  const [best, ...others] = choices;
  const close = others.filter((choice) => choice.close).map((choice, at) => [at ? " or " : "", nameOf(choice)]);
  const quota = game.quotas[game.caller];
  const scale = Math.ceil(Math.max(quota, ...choices.map(({ interval }) => interval[1])) + 0.2);
  const canDefer = choices.some(({ action }) => action === "defer");
  return [
    el("p", { class: "verdict", "data-spoken": "" }, "Best: ", nameOf(best)),
    close.length > 0 && el("p", {}, "It is too close to tell from ", close, "."),
    el(
      "ol",
      { class: "bars" },
      choices.map((choice) => bar(choice, quota, scale)),
    ),
    el(
      "ul",
      { class: "legend" },
      el("li", {}, el("i", { class: "key amount" }), "tricks to expect"),
      el("li", {}, el("i", { class: "key interval" }), "95% interval"),
      el("li", {}, el("i", { class: "key quota" }), `your quota of ${quota}`),
    ),
    canDefer && hint("To defer is to let the highest of your next three cards set the trump."),
    hint(`From ${plural(samples, "deal")}. `, notes.join(" ")),
  ];
}

function bar(choice, quota, scale) {
  const part = (tricks) => `${(100 * Math.max(tricks, 0)) / scale}%`;
  const [low, high] = choice.interval;
  const track = el(
    "span",
    { class: "track", "aria-hidden": true },
    el("i", { class: "amount", style: { width: part(choice.tricks) } }),
    el("i", { class: "quota", style: { left: part(quota) } }),
    el("i", { class: "interval", style: { left: part(low), width: part(high - Math.max(low, 0)) } }),
  );
  const detail = `${low.toFixed(2)} to ${high.toFixed(2)} · quota safe: ${Math.round(100 * choice.safe)}%`;
  const figure = el("b", {}, choice.tricks.toFixed(1));
  return el("li", { class: choice.close && "close" }, nameOf(choice), track, figure, el("small", {}, detail));
}
