// Advice on hidden cards: the best choice, what each other one loses, and the chance of the quota.

import { words } from "../model/state.js";
import { cardText, isCall, suitText } from "./cards.js";
import { button, el, hint, joined, para, plural, table, tableRow } from "./elements.js";
import { problem, waiting } from "./waiting.js";

export const SEED = 1; // Fixed, so that a copied link draws the same deals.

const MOST_NAMED = 3;
const PASSES = {
  give: "give no more",
  pull: "do not pull",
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
  hand: "your cards",
  shown: "face up",
  reply: "handed back",
  take: "take the sand",
  caught: "full caught in",
};
const isCard = (word) => /^[2-9TJQKAx?][SHDC]$/.test(word);

/** Return one of the service's actions, such as "AH", "trump S" or "discard 2C 3C", in a player's words. */
export function actionText(action, phase, between = " ") {
  const all = words(action.replaceAll(",", ""));
  const [verb, argument] = all;
  if (verb === "pass") return PASSES[phase] ?? "pass";
  if (verb === "gave") return plural(Number(argument), "card");
  const verbs = all
    .filter((word) => /^[a-z]+$/.test(word) && word !== "pass" && !isCall(word))
    .map((word) => VERBS[word] ?? word);
  const what = isCall(argument) ? suitText(argument) : joined(all.filter(isCard).map(cardText), between);
  const doing = [...new Set(verbs)].filter(Boolean).join(", ");
  return [doing, doing !== "" && argument && " ", what];
}

export const stepsOf = (choice) => [choice.action, ...choice.then];

/** Return the choices best first, with one row for equal cards. Each has its `name` and what it `loses`. */
export function rowsOf({ choices, phase }) {
  const isFirst = (choice) =>
    !choice.equals.length || choice === choices.find(({ equals }) => equals[0] === choice.equals[0]);
  return choices.filter(isFirst).map((choice) => {
    const { action, equals, points } = choice;
    const name =
      equals.length > 1
        ? actionText(`${action.slice(0, -2)} ${equals.join(" ")}`, phase, " or ")
        : actionText(stepsOf(choice).join(" "), phase);
    return { ...choice, name, loses: Math.max(choices[0].points - points, 0) };
  });
}

export const lossMark = ({ loses }) =>
  el("span", { class: ["mark", loses < 0.05 ? "level" : "under"] }, loses.toFixed(1));

/** A doubt is never rounded away. */
function percent(chance) {
  if (chance > 0.99 && chance < 1) return ">99%";
  return chance > 0 && chance < 0.01 ? "<1%" : `${Math.round(100 * chance)}%`;
}

/** Return the request's advice, once there is enough of it to go by. */
export const adviceIn = (request) => (request?.answer?.ready ? request.answer : null);

/** Return the advice in a few words, or else why there is none yet. */
export function verdict(request, names) {
  if (!request?.answer) return waiting(request, "Dealing the unseen cards", names);
  if (!request.answer.ready)
    return problem({ message: "no answer yet: too little was done in the time" }, request.retry);
  const [best, ...others] = rowsOf(request.answer);
  const opening = others.length ? "Best: " : best.equals.length > 1 ? "All the same: " : "The only choice: ";
  return para("verdict", opening, best.name);
}

/** With `choose`, each row is a button that makes that choice. */
export function adviceTable(advice, choose) {
  const rows = rowsOf(advice);
  const [best, ...others] = rows;
  const close = others.filter((row) => row.close).slice(0, MOST_NAMED);
  const mayWin = rows.some((row) => row.wins_match >= 0.005);
  const isPriced = rows.some((row) => row.price);
  const body = rows.map((row) => {
    const key = { "data-key": `choose ${stepsOf(row).join(" ")}` };
    const name = choose ? button(el("span", {}, row.name), () => choose(row), key) : row.name;
    const chances = [row.makes_quota, ...(mayWin ? [row.wins_match] : [])].map(percent);
    const prices = [row.points + row.price, row.price].map((points) => points.toFixed(1).replace("-", "−"));
    const loses = row === best ? el("b", {}, "best") : row.loses.toFixed(1);
    return tableRow(name, [loses, ...(isPriced ? prices : chances)], { class: row === best && "chosen" });
  });
  const headings = isPriced ? ["Gain now", "Costs later"] : ["Makes quota", ...(mayWin ? ["Wins match"] : [])];
  const names = close.map((row) => row.name);
  const asGood = close.length > 0 && [" About as good: ", joined(names, "; "), "."];
  return [
    advice.why && para("why", advice.why),
    el("p", {}, `With the best choice, expect ${best.tricks.toFixed(1)} tricks in all.`, asGood),
    table("advice", ["Choice", "Loses", ...headings], body),
    statistics(advice, rows),
  ];
}

function statistics({ samples, notes }, rows) {
  const body = rows.map(({ name, tricks, interval: [low, high] }) =>
    tableRow(name, [tricks.toFixed(2), `${low.toFixed(2)} to ${high.toFixed(2)}`]),
  );
  return el(
    "details",
    { class: "statistics" },
    el("summary", {}, "Statistics"),
    table("advice", ["Choice", "Tricks", "95% interval"], body),
    hint(`From ${plural(samples, "deal")}. `, notes.join(" ")),
  );
}
