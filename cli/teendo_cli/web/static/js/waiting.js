// What stands in for an answer that has not come: its progress, or what went wrong.

import { button, capitalised, el } from "./dom.js";

const QUIET_MS = 300; // Most answers come sooner, and a bar would only flicker.

export function problem(message, ...remedies) {
  const sentence = capitalised(message) + (/[.?]$/.test(message) ? "" : ".");
  return el("div", { class: "problem", role: "alert" }, el("p", {}, sentence), remedies);
}

/** Return nothing once the request has its answer. */
export function waiting(request, doing) {
  if (request.answer) return null;
  if (request.error) return problem(request.error, button("Try again", request.retry));
  const bar = el("progress", { "aria-label": doing });
  const label = el("span");
  const box = el("div", { class: "waiting" }, label, bar, button("Stop", request.stop, { "data-key": doing }));
  function update() {
    const elapsed = performance.now() - request.started;
    box.hidden = elapsed < QUIET_MS;
    label.textContent = `${doing}… ${Math.floor(elapsed / 1000)} s`;
    const [done, total] = request.progress ?? [];
    if (done < total) bar.value = done / total;
    else bar.removeAttribute("value"); // The search cannot tell how much is left.
    setTimeout(() => box.isConnected && update(), 200);
  }
  update();
  return box;
}
