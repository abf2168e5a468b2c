// The board without a browser: its state, every way to change that, and its questions to the service.

import { linkOf, openLink } from "./link.js";
import { createRequests, startRequest } from "./requests.js";
import { createTimeline } from "./timeline.js";

const REPEAT_MS = 900;

/** `onChange` is called whenever there is something new to draw. */
export function createBoard({ ask, storage, link, onChange, pace = REPEAT_MS }) {
  const timeline = createTimeline(storage);
  let attempt = null;
  let repeating;

  function move(how) {
    clearTimeout(repeating);
    attempt?.stop();
    attempt = null;
    how();
    onChange();
  }
  /** Return a function that applies an update, a function from one state to the next, and keeps it by `method`. */
  const applying = (method) => (update, group) => {
    const before = timeline.state.notice ? { ...timeline.state, notice: null } : timeline.state;
    const after = typeof update === "function" ? update(before) : { ...before, ...update };
    if (JSON.stringify(after) !== JSON.stringify(before)) move(() => method(after, group));
  };
  /** On a reload the address says what is stored already, and opening it again would lose the little that it lacks. */
  const opened = (text) => (text === linkOf(timeline.state) ? timeline.state : openLink(timeline.state, text));

  const board = {
    ...createRequests(ask, onChange),
    get state() {
      return timeline.state;
    },
    /** An update is a function of the state, or the keys to replace. A change can be undone; a look needs no undoing. */
    change: applying(timeline.change),
    look: applying(timeline.look),
    open: (text) => board.change(() => opened(text)),
    canUndo: timeline.canUndo,
    canRedo: timeline.canRedo,
    undo: () => move(timeline.undo),
    redo: () => move(timeline.redo),
    /** Make the same look several times, slowly enough to follow. Any other move ends it. */
    repeat(update, times) {
      if (!times) return;
      repeating = setTimeout(() => {
        board.look(update);
        board.repeat(update, times - 1);
      }, pace);
    },
    /** Make a change that needs the service: `work(ask)` returns the update. Any other change cancels it. */
    attempt(name, work) {
      attempt?.stop();
      function notify() {
        if (attempt !== request) return;
        if (request.answer) {
          attempt = null;
          board.change(request.answer);
        }
        onChange();
      }
      const request = startRequest(ask, work, notify);
      attempt = Object.assign(request, { name, retry: () => board.attempt(name, work) });
      onChange();
    },
    /** Return the attempt of this name while it runs, and after it has failed. */
    attempted: (name) => (attempt?.name === name ? attempt : null),
  };

  const first = opened(link);
  if (first !== timeline.state) (storage.read() ? timeline.change : timeline.look)(first);
  return board;
}
