// Asking the server. A screen says what it `want`s each time it is drawn, and is drawn again when that arrives.

const MOST_KEPT = 500;
const requests = new Map();
let wanted = new Set();

export const arrivals = new EventTarget();
export const redraw = () => arrivals.dispatchEvent(new Event("change"));

/** Return the answer, or throw an Error with the server's words. Without `body` it is a GET. */
export async function ask(route, body, { signal, onProgress } = {}) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const headers = { Accept: "application/x-ndjson", "Content-Type": "application/json" };
  let last;
  try {
    const response = await fetch(`api/${route}`, { ...post, headers, signal });
    for await (last of jsonLines(response)) if ("progress" in last) onProgress?.(last.progress);
  } catch {
    last = null;
  }
  if (signal?.aborted) throw new Error("you stopped the search");
  if (!last || "progress" in last) throw new Error("the server does not answer: is teendo serve still running?");
  if (last.error) throw new Error(last.error);
  return last;
}

async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Return the request as it stands: it has an `answer`, an `error`, or neither yet. */
export function want(route, body) {
  const key = JSON.stringify([route, body]);
  wanted.add(key);
  if (!requests.has(key)) requests.set(key, start(key, route, body));
  return requests.get(key);
}

/** Note an answer that is known without asking. */
export function remember(route, body, answer) {
  requests.set(JSON.stringify([route, body]), { answer, stop() {} });
}

function start(key, route, body) {
  const controller = new AbortController();
  const request = {
    started: performance.now(),
    stop: () => controller.abort(),
    retry: () => {
      requests.delete(key);
      redraw();
    },
  };
  ask(route, body, { signal: controller.signal, onProgress: (progress) => (request.progress = progress) })
    .then((answer) => (request.answer = answer))
    .catch((error) => (request.error = error.message))
    .then(() => requests.get(key) === request && redraw());
  return request;
}

/** Hang up on what the last drawing did not want, which stops its search. Answers are kept, for undo. */
export function dropUnwanted() {
  for (const [key, request] of requests) {
    if (wanted.has(key) || (request.answer && requests.size <= MOST_KEPT)) continue;
    request.stop();
    requests.delete(key);
  }
  wanted = new Set();
}
