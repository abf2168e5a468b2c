// A review's findings in words: the cards that cost tricks, and the trump and the discard.

import { begin, chooseTrump } from "../model/lines.js";
import { onHand, words } from "../model/state.js";
import { actionText } from "./advice.js";
import { cardsText, suitText } from "./cards.js";
import { button, el, hint, panel, plural, row } from "./elements.js";
import { waiting } from "./waiting.js";

const slip = ({ cost, threw_away_quota: grave }) => el("span", { class: ["slip", grave && "grave"] }, `−${cost}`);

/** `full` is the request that also judges each mistake on what its player knew. Its sentences have room kept. */
export function mistakesPanel(board, review, moves, full) {
  const hasQuotas = review.needs.some((need) => need !== null); // What the players of an ending knew is not known.
  const items = moves
    .filter((move) => move.cost)
    .map((move) => {
      const look = full.answer?.hindsight.find(({ action }) => action === move.card);
      const judging = !full.answer && !full.error && "Judging it on what they knew…";
      const buttons = row(
        button("Try again", move.tryAgain, { "data-key": `try ${move.card}` }),
        button("Show the punishment", move.punish, { "data-key": `punish ${move.card}` }),
      );
      const knew = hasQuotas && el("p", { class: "knew" }, look ? hindsight(look) : judging);
      return el(
        "li",
        { "data-key": move.card },
        slip(move),
        el("div", {}, el("p", {}, move.explanation), knew, buttons),
      );
    });
  return panel(
    "Mistakes",
    items.length ? el("ol", { class: "mistakes" }, items) : hint("None: nobody gave up a sure trick."),
    el("div", { class: "pinned" }, waiting(board.attempted("punish"), "Playing it out")),
  );
}

function hindsight({ wrong, best, loss }) {
  if (wrong === "knew")
    return [el("b", {}, "Wrong on what they knew: "), actionText(best), ` stood to do better by ${loss.toFixed(1)}.`];
  if (wrong === "hindsight") return "Wrong only in hindsight: nothing in sight pointed to a better choice.";
  return "Whether it was wrong on what they knew is too close to tell.";
}

export function startPanel(board, full) {
  const review = full.answer;
  const open = (change) => () => board.change((state) => ({ ...onHand(change)(state), view: "play" }));
  const items = [];
  if (review?.call) {
    const [better] = review.call.better;
    const tryIt = open((hand) => chooseTrump(hand, better, []));
    items.push(choiceItem(review, review.call, "trump", suitText, tryIt));
  }
  if (review?.discard) {
    // A record's hand is on the table as it was after its discard.
    const tryIt =
      !board.state.hand.record && open((hand) => begin(hand, review.trump, words(review.discard.better[0])));
    items.push(choiceItem(review, review.discard, "discard", (cards) => cardsText(words(cards)), tryIt));
  }
  return panel("Before the first lead", waiting(full, "Judging the trump"), el("ol", { class: "mistakes" }, items));
}

function choiceItem(review, verdict, verb, text, tryIt) {
  const { seat, cost, guarantee, better } = verdict;
  const chosen = [`${review.players[seat]}'s ${verb}, `, text(verdict[verb]), ", "];
  if (!cost) return el("li", {}, el("p", {}, chosen, `was as good as any: it made sure of ${guarantee}.`));
  const look = review.hindsight.find(({ action }) => action.startsWith(verb));
  return el(
    "li",
    {},
    slip(verdict),
    el(
      "div",
      {},
      el(
        "p",
        {},
        chosen,
        `cost ${plural(cost, "trick")} with all cards in view: `,
        text(better[0]),
        ` would have made sure of ${guarantee + cost}, not ${guarantee}.`,
      ),
      look && el("p", { class: "knew" }, hindsight(look)),
      tryIt && row(button(`Try that ${verb}`, tryIt)),
    ),
  );
}
