// The page's way to the service on the static site: a worker in place of a server.

import { showLoading } from "./banner.js";
import facts from "./facts.js";
import { answerIn, Failure } from "./model/requests.js";
import { keepForOffline } from "./updates.js";

const LONGEST_STOP_MS = 3000; // A search that takes longer to stop is ended with its worker.
const LONGEST_LOAD_SILENCE_MS = 60_000;

/** Return `ask(name, body, { signal, onProgress })`, which gives the answer or throws a `Failure`. */
export default function inWorker() {
  let waiting = [];
  let worker, isLoaded, isReady, running, overdue;

  function start() {
    const name = String(navigator.maxTouchPoints); // A worker cannot ask for it: see worker.js.
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => fail();
    hear({ loaded: 0 });
  }

  function hear({ loaded, ready, progress, reply, fault }) {
    if (fault) return fail(fault);
    if (loaded !== undefined) {
      isLoaded = loaded >= facts.bytes;
      showLoading(loaded / facts.bytes);
      // Once all has arrived, the silence is that of compiling, which takes an old phone as long as it takes.
      return isLoaded ? clearTimeout(overdue) : within(LONGEST_LOAD_SILENCE_MS, fail);
    }
    if (progress !== undefined) return running.onProgress?.(progress);
    clearTimeout(overdue);
    if (ready) {
      isReady = true;
      showLoading(null);
      keepForOffline(); // Only now, so that nothing is downloaded twice at once.
    } else if (!running.isStopping) {
      running.finish(reply);
    }
    goOn();
  }

  function within(ms, otherwise) {
    clearTimeout(overdue);
    overdue = setTimeout(otherwise, ms);
  }

  /** Quick questions go first. A search makes way for one, and begins again with what its table has learnt. */
  function next() {
    if (!waiting.length) return;
    if (!worker) return start();
    const job = waiting.find((job) => !job.searches) ?? waiting[0];
    if (running) return !job.searches && stop();
    if (!isReady) return;
    const ticket = job.searches ? URL.createObjectURL(new Blob()) : undefined;
    running = { ...job, ticket };
    worker.postMessage({ ask: job.name, body: job.body, ticket });
  }

  function stop() {
    if (!running.ticket || running.isStopping) return;
    running.isStopping = true;
    URL.revokeObjectURL(running.ticket);
    within(LONGEST_STOP_MS, () => (dismiss(), goOn()));
  }

  function goOn() {
    if (running?.ticket) URL.revokeObjectURL(running.ticket);
    running = null;
    next();
  }

  function dismiss() {
    clearTimeout(overdue);
    worker.terminate();
    [worker, isReady] = [null, false];
  }

  /** The next question starts a new worker. */
  function fail(fault) {
    const failed = isReady ? [running].filter(Boolean) : waiting;
    const error = isLoaded ? "the solver has a fault, or is out of memory" : "the solver did not load: are you online?";
    if (isLoaded) console.error(fault);
    dismiss();
    showLoading(null);
    for (const job of failed) job.finish([503, { error }]);
    goOn();
  }

  start();
  return async function ask(name, body, { signal, onProgress } = {}) {
    if (name === "games") return facts.games;
    const reply = await new Promise((resolve) => {
      function finish(reply) {
        waiting = waiting.filter((job) => job.finish !== finish);
        resolve(reply);
      }
      signal?.addEventListener("abort", () => {
        finish([503, { error: "the search was stopped" }]);
        if (running?.finish === finish) stop();
      });
      waiting.push({ name, body: JSON.stringify(body), searches: facts.searches.includes(name), onProgress, finish });
      next();
    });
    return answerIn(...reply);
  };
}
