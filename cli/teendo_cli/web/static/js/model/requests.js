// Questions to the service. A screen says what it `want`s each time it is drawn, and is drawn again when that arrives.

const MOST_KEPT = 500;
const TICK_MS = 300; // Most answers come sooner, and a sign of waiting would only flicker.

/** `kind` is "refused" for a question that cannot be answered, "late", "stopped", or "away" if nobody answered. */
export class Failure extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** Return the body of the service's reply, or throw if it is a refusal. */
export function answerIn(status, body) {
  if (body.unsolved) return body; // A table with the rows that were solved in time.
  if (body.error && "lower" in body) throw new Failure("late", "this search needs more time than it is allowed");
  if (body.error) throw new Failure(status >= 500 ? "away" : "refused", body.error);
  return body;
}

/** A request has an `answer`, an `error`, or neither yet. Then `seconds` is set once the wait is worth showing. */
export function startRequest(ask, work, notify) {
  const controller = new AbortController();
  const started = Date.now();
  const ticking = setInterval(() => {
    request.seconds = Math.floor((Date.now() - started) / 1000);
    notify();
  }, TICK_MS);
  function end(outcome) {
    if (!isPending(request)) return;
    clearInterval(ticking);
    controller.abort();
    Object.assign(request, outcome);
    queueMicrotask(notify);
  }
  const request = { stop: () => end({ error: new Failure("stopped", "you stopped the search") }) };
  const how = { signal: controller.signal, onProgress: (progress) => (request.progress = progress) };
  async function askWhileWanted(route, body) {
    controller.signal.throwIfAborted();
    return ask(route, body, how);
  }
  work(askWhileWanted).then(
    (answer) => end({ answer }),
    (error) => end({ error }),
  );
  return request;
}

export const unlessRefused = (asking) =>
  asking.catch((error) => {
    if (error.kind !== "refused") throw error;
    return null;
  });

export const isPending = (request) => !request.answer && !request.error;
export const isBrief = (request) => isPending(request) && request.seconds === undefined;

export function createRequests(ask, notify) {
  const requests = new Map();
  const keyOf = (route, body) => JSON.stringify([route, body]);
  let wanted = new Set();

  /** What stopped one question has usually stopped the others, so all are asked again. */
  function retry(asked) {
    for (const [key, request] of requests) if (request.error || request === asked) requests.delete(key);
    notify();
  }

  return {
    want(route, body) {
      const key = keyOf(route, body);
      wanted.add(key);
      if (!requests.has(key)) {
        const request = startRequest(ask, (asking) => asking(route, body), notify);
        requests.set(key, Object.assign(request, { retry: () => retry(request) }));
      }
      return requests.get(key);
    },
    /** Return an answer if it is at hand, without asking. */
    known: (route, body) => requests.get(keyOf(route, body))?.answer,
    remember: (route, body, answer) => requests.set(keyOf(route, body), { answer, stop() {} }),
    /** Hang up on what the last drawing did not want, which stops its search. Answers are kept, for going back. */
    dropUnwanted() {
      for (const [key, request] of requests) {
        if (wanted.has(key) || (request.answer && requests.size <= MOST_KEPT)) continue;
        request.stop();
        requests.delete(key);
      }
      wanted = new Set();
    },
  };
}
