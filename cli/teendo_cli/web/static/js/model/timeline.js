// The state, the states before it and those that were undone. A tab keeps them all, and a new tab gets the state.

import { fromVersion1 } from "./earlier.js";
import { BLANK } from "./state.js";

const VERSION = 2;
const [KEY, KEY_1] = ["teendo state", "teendo"]; // What version 1 stored is left where it is.
const MOST_STEPS = 300;
const MOST_CHARACTERS = 500_000; // Each way. Browsers store a few million.

/** `tab` is like sessionStorage and `browser` like localStorage. If they fail, the board works on without them. */
export function createTimeline({ tab, browser }, shelf) {
  let { past, present, future } = stored([tab, browser], shelf); // Each list has the nearest state first.
  let lastGroup = null;

  function save(...timeline) {
    [past, present, future] = timeline;
    const bare = { version: VERSION, past: [], present, future: [] };
    write(tab, { ...bare, past: whatFits(past), future: whatFits(future) }) || write(tab, bare);
    write(browser, bare);
  }

  return {
    get state() {
      return present;
    },
    /** Changes of one `group` in a row, such as the letters of a name, are undone together. */
    change(state, group = null) {
      const joins = group !== null && group === lastGroup;
      lastGroup = group;
      save(joins ? past : [present, ...past].slice(0, MOST_STEPS), state, []);
    },
    /** Move without making a step to undo. */
    look(state) {
      lastGroup = null;
      save(past, state, future);
    },
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
    undo() {
      lastGroup = null;
      if (past.length) save(past.slice(1), past[0], [present, ...future]);
    },
    redo() {
      lastGroup = null;
      if (future.length) save([present, ...past], future[0], future.slice(1));
    },
  };
}

function write(storage, timeline) {
  try {
    storage.setItem(KEY, JSON.stringify(timeline));
    return true;
  } catch {
    return false; // The hands are on the shelf, which tells the user if it cannot keep them.
  }
}

function stored(storages, shelf) {
  for (const [storage, key] of storages.flatMap((each) => [KEY, KEY_1].map((name) => [each, name]))) {
    try {
      const timeline = JSON.parse(storage.getItem(key));
      if (timeline.version === 1) return fromVersion1(timeline, shelf);
      if (timeline.version === VERSION && key === KEY)
        return { ...timeline, present: { ...BLANK, ...timeline.present } };
    } catch {
      // Nothing has been stored there, or nothing that can be read.
    }
  }
  return { past: [], present: BLANK, future: [] };
}

function whatFits(states) {
  let room = MOST_CHARACTERS;
  const tooMany = states.findIndex((state) => (room -= JSON.stringify(state).length) < 0);
  return tooMany < 0 ? states : states.slice(0, tooMany);
}
