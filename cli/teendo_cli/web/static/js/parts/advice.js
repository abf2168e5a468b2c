// Advice on hidden cards: the best choice, what each other one loses, and the chance of the quota.

import { words } from "../model/state.js";
import { cardsText, SUITS, suitText } from "./cards.js";
import { button, el, hint, joined, plural } from "./elements.js";

export const SEED = 1; // Fixed, so that a copied link draws the same deals.

const PASSES = {
  give: "give no more",
  redeal: "play on",
  owe: "be pulled from",
  sand: "leave the sand",
  caught: "no full caught",
};
const VERBS = {
  trump: "",
  return: "",
  redeal: "ask for a new deal",
  owe: "owe a trick",
  take: "take the sand",
  caught: "full caught in",
};
const isCard = (word) => /^[2-9TJQKA][SHDC]$/.test(word);

/** Return one of the service's actions, such as "AH", "trump S" or "discard 2C 3C", in a player's words. */
export function actionText(action, phase) {
  const all = words(action.replaceAll(",", ""));
  const [verb, argument] = all;
  if (verb === "pass") return PASSES[phase] ?? "pass";
  if (verb === "gave") return plural(Number(argument), "card");
  const verbs = all.filter((word) => /^[a-z]+$/.test(word) && word !== "pass").map((word) => VERBS[word] ?? word);
  const what = Object.hasOwn(SUITS, argument) ? suitText(argument) : cardsText(all.filter(isCard));
  const doing = [...new Set(verbs)].filter(Boolean).join(", ");
  return [doing, doing !== "" && argument && " ", what];
}

export const stepsOf = (choice) => [choice.action, ...choice.then];

/** Return the choices best first, each with its `name` and what it `loses`. */
export function rowsOf({ choices, phase }) {
  return choices.map((choice) => ({
    ...choice,
    name: actionText(stepsOf(choice).join(" "), phase),
    loses: Math.max(choices[0].points - choice.points, 0),
  }));
}

export const lossMark = ({ loses }) =>
  el("span", { class: ["mark", loses < 0.05 ? "level" : "under"] }, loses.toFixed(1));
const percent = (part) => `${Math.round(100 * part)}%`;

export function verdict(advice) {
  const [best] = rowsOf(advice);
  return el("p", { class: "verdict" }, advice.choices.length > 1 ? "Best: " : "The only choice: ", best.name);
}

/** With `choose`, each row is a button that makes that choice. */
export function adviceTable(advice, choose) {
  const rows = rowsOf(advice);
  const [best, ...others] = rows;
  const close = others.filter((row) => row.close);
  const body = rows.map((row) =>
    el(
      "tr",
      { class: row === best && "chosen" },
      el(
        "th",
        { scope: "row" },
        choose
          ? button(el("span", {}, row.name), () => choose(row), { "data-key": `choose ${stepsOf(row).join(" ")}` })
          : row.name,
      ),
      el("td", {}, row === best ? el("b", {}, "best") : row.loses.toFixed(1)),
      el("td", {}, percent(row.safe)),
    ),
  );
  return [
    el(
      "p",
      {},
      `With the best choice, expect ${best.tricks.toFixed(1)} tricks in all.`,
      close.length > 0 &&
        close.length <= 3 && [
          " It is too close to tell from ",
          joined(
            close.map((row) => row.name),
            " or ",
          ),
          ".",
        ],
    ),
    table("advice", ["Choice", "Tricks lost", "Quota safe"], body),
    statistics(advice, rows),
  ];
}

function table(kind, headings, rows) {
  const head = el(
    "tr",
    {},
    headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  return el("table", { class: kind }, el("thead", {}, head), el("tbody", {}, rows));
}

function statistics({ samples, notes }, rows) {
  const body = rows.map(({ name, tricks, interval: [low, high] }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      el("td", {}, tricks.toFixed(2)),
      el("td", {}, `${low.toFixed(2)} to ${high.toFixed(2)}`),
    ),
  );
  return el(
    "details",
    { class: "statistics" },
    el("summary", {}, "Statistics"),
    table("advice", ["Choice", "Tricks", "95% interval"], body),
    hint(`From ${plural(samples, "deal")}. `, notes.join(" ")),
  );
}
