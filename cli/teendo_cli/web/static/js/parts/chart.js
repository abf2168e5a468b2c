// One seat's range through the hand: a line for its sure tricks, and a band to the best that it can hope for.

import { isAvoiding, sureOf } from "./cards.js";
import { box, button, el } from "./elements.js";

const MARK_PX = 34; // A mark and the gap beside it.

export function rangeChart(review, moves, seat) {
  const moments = [review, ...moves]; // At the first lead, then after each card.
  const hope = isAvoiding(review.trump) ? "at_least" : "at_most";
  const [low, high] = ["guaranteed", hope].map((key) => moments.map((moment) => moment[key][seat]));
  const needs = review.needs[seat];
  const bottom = Math.min(...low, ...high, needs ?? Infinity) - 0.6;
  const top = Math.max(...low, ...high, needs ?? 0) + 0.6;
  // The plot is 100 by 100, and is stretched to fit. Words and marks lie over it, so that they keep their size.
  const x = (moment) => (100 * moment) / moments.length;
  const y = (tricks) => (100 * (top - tricks)) / (top - bottom);
  const steps = (counts) => counts.flatMap((tricks, at) => [`${x(at)},${y(tricks)}`, `${x(at + 1)},${y(tricks)}`]);
  const rule = (tricks, kind) => el("line", { class: kind, x1: 0, x2: 100, y1: y(tricks), y2: y(tricks) });
  const placed = (left, above) => ({ left: `${left}%`, top: `${above}%` });

  const levels = wholeNumbers(bottom, top);
  const plot = el(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    levels.map((tricks) => rule(tricks, "grid")),
    el("polygon", { class: "band", points: [...steps(high), ...steps(low).reverse()].join(" ") }),
    el("polyline", { class: "sure", points: steps(low).join(" ") }),
    needs !== null && rule(needs, "quota"),
  );
  const levelLabels = levels.map((tricks) => el("span", { class: "level", style: placed(0, y(tricks)) }, tricks));
  const leads = moves.filter((move, at) => move.trick !== moves[at - 1]?.trick);
  const trickLabels = leads.map(({ trick, at }) => el("span", { class: "tick", style: placed(x(at + 1), 100) }, trick));
  const costly = moves.filter((move) => move.seat === seat && move.cost);
  const lefts = apart(costly.map(({ at }) => x(at + 1)));
  const slips = costly.map(({ at, tryAgain, cost, explanation, threw_away_quota: grave }, place) => {
    const style = { left: lefts[place], top: `${y(low[at + 1])}%` };
    const label = `−${cost}: ${explanation}`;
    return button(`−${cost}`, () => tryAgain(), {
      class: ["slip", grave && "grave"],
      style,
      title: explanation,
      "aria-label": label,
    });
  });

  const outcome = `${review.finished ? "took" : "has won"} ${review.tricks[seat]}`;
  const summary = [needs !== null && `quota ${needs}`, `began ${sureOf(review.trump, low[0])}`, outcome];
  return el(
    "figure",
    { class: "chart", style: { "--levels": levels.length } },
    el("figcaption", {}, el("b", {}, review.players[seat]), " ", summary.filter(Boolean).join(", ")),
    box("plot", plot, el("div", { "aria-hidden": true }, levelLabels, trickLabels), slips),
  );
}

function wholeNumbers(from, to) {
  const first = Math.ceil(Math.max(from, 0));
  return Array.from({ length: Math.floor(to) - first + 1 }, (_, step) => first + step);
}

/** Return CSS for marks at these percentages, each moved just far enough not to cover another at any width. */
function apart(percentages) {
  return percentages.map((_, place) => {
    const pushed = percentages.slice(0, place + 1).map((left, at) => `${left}% + ${(place - at) * MARK_PX}px`);
    return `min(max(${pushed.join(", ")}), 100% - ${(percentages.length - 1 - place) * MARK_PX}px)`;
  });
}
