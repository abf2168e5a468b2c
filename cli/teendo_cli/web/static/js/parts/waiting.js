// What stands in for an answer that has not come: its progress, or what went wrong.

import { isBrief } from "../model/requests.js";
import { button, capitalised, el, hint, panel, row } from "./elements.js";

export function problem({ message, kind }, retry) {
  const sentence = capitalised(message) + (/[.?]$/.test(message) ? "" : ".");
  const mayPass = retry && kind !== "refused";
  return el("div", { class: "problem", role: "alert" }, el("p", {}, sentence), mayPass && button("Try again", retry));
}

/** Return nothing once the request has its answer, or while the wait is too short to notice. */
export function waiting(request, doing) {
  if (!request || request.answer || isBrief(request)) return null;
  if (request.error) return problem(request.error, request.retry);
  const [done, total] = request.progress ?? [];
  return el(
    "div",
    { class: "waiting" },
    el("span", {}, `${doing}… ${request.seconds} s`),
    el("progress", { "aria-label": doing, value: done < total ? done / total : null }),
    button("Stop", request.stop, { "data-key": `stop ${doing}` }),
  );
}

/** A screen that has only something to say. */
export const message = (title, ...children) => el("div", { class: "narrow" }, panel(title, children));

const enterDeal = (board) => button("Enter a deal", () => board.look({ view: "deal" }));

export function noDeal(board) {
  return message(
    "There are no cards on the table",
    hint("Deal at random, or enter a hand you played."),
    enterDeal(board),
  );
}

/** The screen for a hand whose cards have not come. Only a hand that is refused is offered a way out of itself. */
export function noPosition(board, request, ...remedies) {
  if (isBrief(request)) return null;
  if (request.error?.kind !== "refused") return message("Your hand is kept", waiting(request, "Laying out the cards"));
  return message("This position cannot be shown", problem(request.error), row(remedies, enterDeal(board)));
}
