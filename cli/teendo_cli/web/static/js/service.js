// The page's only way to the service. Everything else is handed `ask`, so the static site replaces just this file.

import { answerIn, Failure } from "./model/requests.js";

const LONGEST_SILENCE_MS = 20_000; // A search sends a line four times a second.

/** Return `ask(route, body, { signal, onProgress })`, which gives the answer or throws a `Failure`. */
export default function overHttp(root = "", longestSilence = LONGEST_SILENCE_MS) {
  return async function ask(route, body, { signal, onProgress } = {}) {
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const headers = { Accept: "application/x-ndjson", "Content-Type": "application/json" };
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    signal?.addEventListener("abort", hangUp);
    let silence = setTimeout(hangUp, longestSilence);
    let response, last;
    try {
      response = await fetch(`${root}api/${route}`, { ...post, headers, signal: connection.signal });
      for await (last of jsonLines(response)) {
        clearTimeout(silence);
        silence = setTimeout(hangUp, longestSilence);
        if ("progress" in last) onProgress?.(last.progress);
      }
    } catch {
      last = null;
    }
    clearTimeout(silence);
    signal?.removeEventListener("abort", hangUp);
    if (!last || "progress" in last) throw new Failure("away", "the server does not answer: is teendo still running?");
    return answerIn(response.status, last);
  };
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
