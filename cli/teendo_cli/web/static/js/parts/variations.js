// The hand as played and its variations: choosing a line, stepping through its tricks, and saving the hand.

import { backToMain, dropVariation, lineInView, makeMain, sameStart, sharedCards, show } from "../model/lines.js";
import { aboutDeal, toldOf } from "../model/questions.js";
import { unlessRefused } from "../model/requests.js";
import { onHand, words } from "../model/state.js";
import { cardsText, suitText } from "./cards.js";
import { button, el, hint, panel, row } from "./elements.js";
import { movesOf, trickTable } from "./tricks.js";
import { waiting } from "./waiting.js";

const MOST_NAMED = 3;

export function linesPanel(board, { play, players }) {
  const { hand } = board.state;
  const [main, line] = [hand.lines[0], lineInView(hand)];
  const whole = (count) => ({ ...play, played: line.played.slice(0, count).join(" ") });
  const position = play && (board.want("position", whole()).answer ?? board.known("position", whole(-1)));
  const parting = sharedCards(line, main);
  const moves = (position ? movesOf(position) : []).map((move) => ({
    ...move,
    action: () => (board.look(onHand((now) => show(now, now.line, move.at + 1))), board.showTop()),
    isCurrent: move.at + 1 === hand.at,
    isTried: move.at >= parting,
  }));
  const choices = hand.lines.map((each, place) => {
    const open = (now) => (place ? show(now, place, sharedCards(each, main) + 1) : backToMain(now));
    const label = place ? [`${place}. `, variationName(each, main, players.length)] : "The hand as played";
    return button(el("span", {}, label), () => place !== hand.line && board.look(onHand(open)), {
      "aria-pressed": place === hand.line,
      "data-key": `line ${place}`,
    });
  });
  return panel(
    "The play",
    choices.length > 1 && el("div", { class: "lines", role: "group", "aria-label": "Lines of play" }, choices),
    moves.length > 0 && trickTable(players, moves),
    hint(
      moves.length
        ? "Tap a card to go to it. Another card played from there starts a variation."
        : "The tricks appear here as they are played.",
    ),
    hand.line > 0 &&
      row(
        button("Make it the main line", () => board.change(onHand(makeMain))),
        button("Delete it", () => board.change(onHand(dropVariation))),
      ),
  );
}

/** Name a variation by where it leaves the main line. */
function variationName(line, main, seats) {
  const parting = sharedCards(line, main);
  const cards = [
    cardsText(line.played.slice(parting, parting + MOST_NAMED)),
    line.played.length > parting + MOST_NAMED && " …",
  ];
  if (sameStart(line, main)) return [`Trick ${Math.floor(parting / seats) + 1}: `, cards];
  const start =
    line.trump !== main.trump
      ? ["In ", suitText(line.trump)]
      : line.discard.length
        ? ["Discarding ", cardsText(line.discard)]
        : "The best discard";
  return [start, line.played.length > 0 && ": ", cards];
}

/** It saves the line in view. Steps that do not name every card make no record, and are saved as JSON. */
export function saveButton(board, game) {
  const { hand } = board.state;
  const line = hand.lines?.[hand.line];
  async function fileOf(ask) {
    if (["match", "memory"].includes(hand.kind)) return hand.record ?? hand.text;
    const told = toldOf(hand, game, line);
    if (hand.kind === "mine") return (await unlessRefused(ask("record", told)))?.record ?? `${JSON.stringify(told)}\n`;
    const isBest = told.discard === "" && (await ask("position", aboutDeal(hand))).kitty.length > 0;
    const best = isBest
      ? words((await ask("discard", { ...aboutDeal(hand), trump: line.trump })).discard)
      : line.discard;
    return (await ask("record", toldOf(hand, game, line, best))).record;
  }
  async function save(ask) {
    board.save(`teendo-${game.game}.txt`, await fileOf(ask));
    return {};
  }
  const label = hand.line ? "Save this variation" : "Save as a record";
  const action = (!line || line.trump) && (() => board.attempt("save", save));
  return [waiting(board.attempted("save"), "Saving"), button(label, action)];
}
