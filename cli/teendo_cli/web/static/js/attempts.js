// Buttons that ask the server before they can act. Their progress or refusal shows beside them.

import { changes } from "./address.js";
import { redraw } from "./api.js";
import { problem, waiting } from "./waiting.js";

let latest = null;
changes.addEventListener("change", () => {
  latest?.stop();
  latest = null;
});

/** Return a listener that runs `work`, giving it the options for `ask`. */
export function attempt(name, work) {
  return async () => {
    latest?.stop();
    const controller = new AbortController();
    const request = (latest = { name, started: performance.now(), stop: () => controller.abort() });
    redraw();
    try {
      await work({ signal: controller.signal, onProgress: (progress) => (request.progress = progress) });
      if (latest === request) latest = null;
    } catch (error) {
      request.error = error.message;
    }
    redraw();
  };
}

export function outcome(name) {
  if (latest?.name !== name) return null;
  return latest.error ? problem(latest.error) : waiting(latest, "Reading");
}
