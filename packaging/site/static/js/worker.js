// Runs the engine, one question at a time. It posts `loaded` bytes, `ready`, `progress`, and a `reply` or a `fault`.

import facts from "./facts.js";

const RUNTIME = new URL(`../../${facts.runtime}/`, import.meta.url).href;
const LOOK_EVERY_MS = 80;
const SIGINT = 2;

// Pyodide tells an iPad from a Mac by this, and needs to know, as the iPad's WebAssembly has a fault to avoid.
if (!("maxTouchPoints" in navigator)) Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });

let loaded = 0;
const plainFetch = fetch;

/** Pyodide fetches its own files. This counts their bytes, and gives them the type that some hosts leave out. */
self.fetch = async (address, how) => {
  const response = await plainFetch(address, how).catch(giveUp);
  if (!response.ok) return giveUp(new Error(`status ${response.status}`));
  const counter = new TransformStream({
    transform(chunk, stream) {
      postMessage({ loaded: (loaded += chunk.length) });
      stream.enqueue(chunk);
    },
  });
  const type = String(address).endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  response.body.pipeTo(counter.writable).catch(report);
  return new Response(counter.readable, { headers: { "Content-Type": type } });
};

const report = (error) => postMessage({ fault: String(error) });

/** Pyodide would only log a failed download. The page ends this worker. */
function giveUp(error) {
  report(error);
  return new Promise(() => {});
}

/**
 * A busy worker gets no messages, and shared memory needs headers that a static host may not send. So the page lends
 * each search a `ticket`, the address of an empty blob, and stops the search by revoking it.
 */
function isRevoked(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** Python reads entry 0 of this whenever it looks for a signal, as a search does fifty times a second. */
function signalsFor(ticket, getProgress) {
  let nextLook = Date.now() + LOOK_EVERY_MS;
  return {
    get 0() {
      if (Date.now() < nextLook) return 0;
      postMessage({ progress: getProgress() });
      const isStopped = isRevoked(ticket);
      nextLook = isStopped ? Infinity : Date.now() + LOOK_EVERY_MS;
      return isStopped ? SIGINT : 0;
    },
    set 0(_) {},
  };
}

async function start() {
  const library = fetch(new URL("../teendo.zip", import.meta.url)).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${RUNTIME}pyodide.js`);
  const pyodide = await loadPyodide({ indexURL: RUNTIME });
  pyodide.unpackArchive(await library, "zip");
  const engine = pyodide.pyimport("engine");

  self.onmessage = ({ data: { ask, body, ticket } }) => {
    let progress = null;
    pyodide.setInterruptBuffer(ticket && signalsFor(ticket, () => progress));
    try {
      const reply = JSON.parse(engine.answer(ask, body, (...done) => void (progress = done)));
      postMessage({ reply, memory: pyodide._module.HEAP8.length });
    } catch (error) {
      report(error);
    }
  };
  postMessage({ ready: true });
}

start().catch(report);
