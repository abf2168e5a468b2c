// What stands in for an answer that has not come: its progress, or what went wrong.

import { isBrief } from "../model/requests.js";
import { box, button, capitalised, el, panel, row } from "./elements.js";

/** The service counts seats from 0, which no player does. */
export const inPlayersWords = (text, names) =>
  text.replace(/ \(seat \d\)/g, "").replace(/\bseat (\d)\b/gi, (words, seat) => names?.[seat] ?? words);

export function problem({ message, kind }, retry, names) {
  const sentence = capitalised(inPlayersWords(message, names)) + (/[.?]$/.test(message) ? "" : ".");
  const mayPass = retry && kind !== "refused";
  return el("div", { class: "problem", role: "alert" }, el("p", {}, sentence), mayPass && button("Try again", retry));
}

/** Return nothing once the request has its answer, or while the wait is too short to notice. */
export function waiting(request, doing, names) {
  if (!request || request.answer || isBrief(request)) return null;
  if (request.error) return problem(request.error, request.retry, names);
  const [done, total] = request.progress ?? [];
  return box(
    "waiting",
    el("span", {}, `${doing}… ${request.seconds} s`),
    el("progress", { "aria-label": doing, value: done < total ? done / total : null }),
    button("Stop", request.stop, { "data-key": `stop ${doing}` }),
  );
}

export const noticeOf = (text, action) => el("div", { class: "notice", role: "status" }, el("p", {}, text), action);

/** A screen that has only something to say. */
export const message = (title, ...children) => box("narrow", panel(title, children));

/** The screen for a hand whose cards have not come. Only a hand that is refused is offered a way out of itself. */
export function noPosition(board, request, names, ...remedies) {
  if (isBrief(request)) return null;
  if (request.error?.kind !== "refused") return message("Your hand is kept", waiting(request, "Laying out the cards"));
  const another = button("Enter a deal", () => board.go("deal"));
  return message("This position cannot be shown", problem(request.error, null, names), row(remedies, another));
}
