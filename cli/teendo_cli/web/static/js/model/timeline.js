// The state, the states before it and those that were undone. All are written to `storage` at each change.

import { BLANK } from "./state.js";

const VERSION = 2; // Of what is stored. tests/web/samples has a sample, which every later version must read.
const MOST_STEPS = 300;
const MOST_CHARACTERS = 500_000; // Each way. Browsers store a few million.

/** `storage` has `read()` and `write(text)`. If they fail, the board works on without them. */
export function createTimeline(storage) {
  let { past, present, future } = stored(storage); // Each list has the nearest state first.
  let lastGroup = null;

  function save(...timeline) {
    [past, present, future] = timeline;
    try {
      storage.write(JSON.stringify({ version: VERSION, past: whatFits(past), present, future: whatFits(future) }));
    } catch {
      // The address still holds what is on the screen.
    }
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

function stored(storage) {
  try {
    const { version, past, present, future } = JSON.parse(storage.read());
    const whole = (state) => ({ ...BLANK, ...(version === 1 ? fromVersion1(state) : state) });
    if (version <= VERSION) return { past: past.map(whole), present: whole(present), future: future.map(whole) };
  } catch {
    // Nothing has been stored, or nothing that can be read.
  }
  return { past: [], present: BLANK, future: [] };
}

/** In 7-8 a card used to be turned after the trick unless asked, and the steps of a hand came in that order. */
function fromVersion1(state) {
  const kept = state.games?.["7-8"];
  if (!kept?.mine?.steps.length || kept.options.includes("turn_at_once")) return state;
  const options = `${kept.options} turn_at_once=false`.trim();
  return { ...state, games: { ...state.games, "7-8": { ...kept, options } } };
}

function whatFits(states) {
  let room = MOST_CHARACTERS;
  const tooMany = states.findIndex((state) => (room -= JSON.stringify(state).length) < 0);
  return tooMany < 0 ? states : states.slice(0, tooMany);
}
