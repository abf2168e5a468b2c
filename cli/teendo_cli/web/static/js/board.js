// The Play screen: the table, its buttons, and the trump table beside it.

import { current, go, words } from "./address.js";
import { want } from "./api.js";
import { mark } from "./cards.js";
import { discardChooser, kittyCorner } from "./discard.js";
import { button, el, hint, panel, row } from "./dom.js";
import { felt, trickSoFar } from "./felt.js";
import { handOf, link, noDeal, unreadable } from "./hand.js";
import { keepSettings } from "./players.js";
import { draftOf } from "./tapping.js";
import { trumpButtons, trumpTable } from "./trumps.js";
import { waiting } from "./waiting.js";

const RESTART = { played: [], discard: [], choosing: null, choice: [] };
const SELFISH_SECONDS = 10; // Early in a long hand these values are out of reach, and a longer wait would not help.

export function boardScreen(state, games) {
  if (!state.deal) return noDeal();
  const hand = handOf(state);
  const played = state.played.slice(0, state.at).join(" ");
  const shown = hand.play
    ? want("position", { ...hand.play, played, players: hand.layout.answer.players })
    : hand.layout;
  if (shown.error) return unreadable(shown, hand.play && link("Start the hand again", { ...RESTART, trump: null }));
  if (!shown.answer) return null;

  const position = shown.answer;
  const game = games.find((each) => each.game === position.game);
  const hasBystander = position.players.length > 2; // Between two players, both kinds of value are the same.
  const selfish = hasBystander && state.values === "selfish";
  const kind = selfish ? { selfish, time_limit: SELFISH_SECONDS } : {};
  const solving = hand.play && want("solve", { ...hand.play, played, ...kind });
  const values = solving?.answer && valuesFrom(solving.answer, selfish);
  const table = want("solve", { ...hand.dealt, ...kind });

  // Naming the discard in the address keeps it fixed from here on.
  const discard = words(hand.discard?.answer?.discard);
  const play = (card) => go({ discard, played: lineWith(state, card), at: state.at + 1 });
  function chooseTrump(trump) {
    go({ ...RESTART, trump, discard: words(table.answer?.trumps[trump].discard) });
    window.scrollTo(0, 0); // On a phone the trump table lies below the cards.
  }

  let centre = trumpButtons(position.players[game.caller], table.answer?.best_trump, chooseTrump);
  if (hand.play) centre = trickSoFar(position, link("Review this hand", { view: "review" }));
  else if (hand.discard) centre = discardWait(hand.discard);
  const isChoosing = Boolean(state.choosing && hand.discard);
  const isPlaying = hand.play && !isChoosing;
  const cloth = isChoosing
    ? discardChooser(state, hand, game)
    : felt({ position, game, values, play, centre, corner: kittyCorner(state, hand, game) });

  return el(
    "div",
    { class: "board" },
    el("div", { class: "table" }, cloth, isPlaying && [controls(state, values, solving, play), legend(position)]),
    el(
      "aside",
      {},
      panel("Trump table", trumpTable(table, position, { selfish, chosen: position.trump, chooseTrump })),
      panel(
        "What the numbers mean",
        hasBystander && valueSwitch(selfish),
        meaning(position, selfish, hasBystander),
        selfish && (table.error || solving?.error) && hint("With many cards left, only Guaranteed is quick enough."),
        legend(position),
        el("p", { class: "hint keys" }, "Keys: ← undo, → redo, B best card."),
      ),
      row(
        button("Change the cards", () => edit(state, hand.layout.answer, game)),
        link("New deal", { view: "deal", draft: null }),
      ),
    ),
  );
}

/** Playing the card that came next anyway keeps the rest of the line. */
function lineWith({ played, at }, card) {
  return played[at] === card ? played : [...played.slice(0, at), card];
}

function valuesFrom(answer, selfish) {
  const { marks, guaranteed, at_most, tricks } = answer;
  if (selfish) return { marks, tricks, cards: answer.selfish_cards, best: answer.best_selfish_card };
  return { marks, guaranteed, at_most, cards: answer.cards, best: answer.best_card };
}

function edit(state, layout, game) {
  keepSettings(state);
  go({ view: "deal", by: null, pick: game.game, draft: draftOf(layout, game) });
}

function discardWait(request) {
  const chooseAgain = request.error && link("Choose a discard", { choosing: "discard" });
  return el("div", { class: "centre" }, waiting(request, "Working out the discard"), chooseAgain);
}

function controls(state, values, solving, play) {
  // A step counts from the address, not from what is drawn, so that none is lost while an answer is on its way.
  const step = (by) => () => go({ at: Math.max(current().at + by, 0) }, { replace: true });
  const control = (label, key, action, className) =>
    button(label, action, { "aria-keyshortcuts": key, class: className });
  return el(
    "div",
    { class: "controls" },
    waiting(solving, "Valuing the cards"),
    row(
      control("Restart", "Home", state.at > 0 && step(-Infinity)),
      control("Undo", "ArrowLeft", state.at > 0 && step(-1)),
      control("Redo", "ArrowRight", state.at < state.played.length && step(1)),
      control("Best card", "B", values?.best && (() => play(values.best)), "primary"),
    ),
  );
}

function valueSwitch(selfish) {
  const choice = (label, values, on) => button(label, () => go({ values }, { replace: true }), { "aria-pressed": on });
  return el(
    "div",
    { class: "switch", role: "group", "aria-label": "Kind of value" },
    choice("Guaranteed", null, !selfish),
    choice("Each for themselves", "selfish", selfish),
  );
}

function meaning({ needs }, selfish, hasBystander) {
  const against = hasBystander ? "even if the other two gang up" : "against the best play";
  const tricks = selfish
    ? "The tricks that a player ends with if all take what they can and, given a free choice, hurt the next player."
    : `The tricks that a player is sure of by the end, with all cards open, ${against}.`;
  return hint(tricks, !needs && " This is only the end of a hand, so there are no quotas.");
}

function legend({ needs }) {
  const marks = { "+1": "one over", "=": "quota", "-1": "one short" };
  const items = needs && Object.entries(marks).map(([sign, text]) => el("li", {}, mark(sign), text));
  return el("ul", { class: "legend" }, items, el("li", {}, el("span", { class: "star" }, "★"), "best"));
}
