// The board without a browser: its state, every way to change that, and its questions to the service.

import { linkOf, openLink } from "./link.js";
import { arrive } from "./places.js";
import { createRequests, isPending, startRequest } from "./requests.js";
import { createShelf } from "./shelf.js";
import { isWorthKeeping } from "./state.js";
import { createTimeline } from "./timeline.js";

/** `onChange` is called whenever there is something new to draw. `pace` scales every pause, and `now` is the clock. */
export function createBoard({ ask, storage, link, id, onChange, pace = 1, now = Date.now }) {
  const shelf = createShelf(storage.browser);
  const timeline = createTimeline(storage, shelf);
  const requests = createRequests(ask, onChange);
  const attempts = new Map();
  let timer = null;

  /** Return the state with a hand that suits its screen, which is then the last of its kind. */
  function settled(state) {
    const { hand, last, view } = arrive(state, shelf, state.view);
    const kind = hand?.kind === "memory" ? "deal" : hand?.kind;
    return { ...state, hand, view, last: hand ? { ...last, [kind]: hand.id } : last };
  }
  const asKept = (state) => settled({ ...state, hand: shelf.get("hand", state.hand?.id) ?? state.hand });
  function shelve() {
    const { hand } = timeline.state;
    if (hand && isWorthKeeping(hand)) shelf.put("hand", hand);
    else if (hand) shelf.remove("hand", hand.id);
  }
  function apply(update, method, group) {
    const after = settled(typeof update === "function" ? update(timeline.state) : { ...timeline.state, ...update });
    if (JSON.stringify(after) === JSON.stringify(timeline.state)) return;
    (after.hand?.id === timeline.state.hand?.id ? method : timeline.change)(after, group);
    shelve();
  }
  /** What the user does ends what they were waiting for, and the last notice. */
  function move(how) {
    for (const [name, attempt] of attempts) {
      if (attempt.lasts && isPending(attempt)) continue;
      attempt.stop();
      attempts.delete(name);
    }
    if (timeline.state.notice) timeline.look({ ...timeline.state, notice: null });
    how();
    onChange();
  }
  /** Undo takes back changes to the open hand. On reaching another, it finds that as it is now. */
  const travel = (step) => () =>
    move(() => {
      const before = timeline.state.hand?.id;
      step();
      timeline.look((timeline.state.hand?.id === before ? settled : asKept)(timeline.state));
      shelve();
    });
  /** On a reload the address says what is stored already. */
  const opened = (text, id) => (state) =>
    text === linkOf(state) && (id ?? state.hand?.id) === state.hand?.id ? state : openLink(state, shelf, text, id);

  const board = {
    ...requests,
    shelf,
    now,
    get state() {
      return timeline.state;
    },
    /** An update is a function of the state, or the keys to replace. Only a change is a step to undo. */
    change: (update, group) => move(() => apply(update, timeline.change, group)),
    look: (update) => move(() => apply(update, timeline.look)),
    go: (view) => board.look((state) => arrive(state, shelf, view)),
    open: (text, id) => board.look(opened(text, id)),
    canUndo: timeline.canUndo,
    canRedo: timeline.canRedo,
    undo: travel(timeline.undo),
    redo: travel(timeline.redo),
    /** Take in what another tab has done. */
    refresh() {
      shelf.reread();
      timeline.look(asKept(timeline.state));
      onChange();
    },
    /** Make a look after a pause, unless the state has moved on since a drawing last asked for it. */
    soon(key, ms, update) {
      function fire() {
        const last = timer;
        timer = null;
        if (last.state === timeline.state) apply(last.update, timeline.look);
        onChange();
      }
      if (timer?.key !== key) clearTimeout(timer?.id);
      const id = timer?.key === key ? timer.id : setTimeout(fire, ms * pace);
      timer = { key, id, update, state: timeline.state };
    },
    isMoving: () => timer !== null,
    /**
     * Make a change that needs the service: `work(ask)` returns the update. Any other move cancels it, unless it
     * `lasts`. Then later attempts wait for it.
     */
    attempt(name, work, { lasts = false } = {}) {
      attempts.get(name)?.stop();
      const earlier = [...attempts.values()].filter((other) => other.lasts).map((other) => other.ended);
      let resolve;
      const ended = new Promise((done) => (resolve = done));
      function notify() {
        const isCurrent = attempts.get(name) === request;
        if (isCurrent && request.answer) {
          attempts.delete(name);
          if (lasts) apply(request.answer, timeline.change, name);
          else board.change(request.answer);
        }
        if (!isPending(request)) resolve();
        if (isCurrent) onChange();
      }
      const request = startRequest(ask, (asking) => Promise.all(earlier).then(() => work(asking)), notify);
      attempts.set(name, Object.assign(request, { lasts, ended, retry: () => board.attempt(name, work, { lasts }) }));
      onChange();
    },
    /** Return the attempt of this name while it runs, and after it has failed. */
    attempted: (name) => attempts.get(name) ?? null,
  };

  const wasUsed = Boolean(timeline.state.hand);
  timeline.look(asKept(timeline.state));
  if (wasUsed) apply(opened(link, id), timeline.look);
  else timeline.look(settled(opened(link, id)(timeline.state)));
  shelve();
  return board;
}
