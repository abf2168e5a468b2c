// What is kept for good: hands, mistakes, results and puzzles. Each has a key of its own in the browser's storage,
// so that two tabs never write over each other's work. tests/web/samples has a sample, which must always be read.

import { Failure } from "./requests.js";
import { digest, KINDS, newHand, newId } from "./state.js";

const PREFIX = "teendo 2 ";
const SORTS = ["hand", "mistake", "result", "puzzle"];
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `storage` is like localStorage, or null if that is off. Then, or if it is full, things last until the tab closes. */
export function createShelf(storage) {
  const items = new Map();
  const unsaved = new Set();
  const keyOf = (sort, id) => `${PREFIX}${sort} ${id}`;

  function read(key) {
    try {
      return JSON.parse(storage.getItem(key));
    } catch {
      return null;
    }
  }
  function flush() {
    for (const key of unsaved) {
      try {
        if (items.has(key)) storage.setItem(key, JSON.stringify(items.get(key)));
        else storage?.removeItem(key);
        unsaved.delete(key);
      } catch {
        // It stays among the unsaved, and the page says so.
      }
    }
  }
  function set(key, item) {
    if (item) items.set(key, item);
    else items.delete(key);
    unsaved.add(key);
    flush();
  }

  const shelf = {
    get: (sort, id) => items.get(keyOf(sort, id)),
    /** The newest first. */
    all(sort) {
      const own = [...items].filter(([key]) => key.startsWith(keyOf(sort, "")));
      return own.map(([, item]) => item).sort((one, other) => other.made - one.made);
    },
    /** If another tab has changed the hand unnoticed, what it made is kept as a copy. */
    put(sort, item) {
      const key = keyOf(sort, item.id);
      if (same(items.get(key), item)) return;
      const there = sort === "hand" && !unsaved.has(key) && read(key);
      if (there && !same(there, items.get(key)) && !same(there, item)) shelf.put(sort, { ...there, id: newId() });
      set(key, item);
    },
    remove(sort, id) {
      if (!shelf.get(sort, id)) return;
      set(keyOf(sort, id), null);
      flush(); // There may be room now for what did not fit.
    },
    /** Take in what other tabs have written. */
    reread() {
      const stored = Array.from({ length: storage?.length ?? 0 }, (_, place) => storage.key(place));
      for (const key of new Set([...stored, ...items.keys()])) {
        if (!key.startsWith(PREFIX) || unsaved.has(key)) continue;
        if (read(key)?.id) items.set(key, read(key));
        else items.delete(key);
      }
    },
    isOff: !storage,
    hasUnsaved: () => unsaved.size > 0,
    /** Return the text of a file with these hands, or else with everything. */
    exported(hands) {
      const lists = hands ? { hand: hands } : Object.fromEntries(SORTS.map((sort) => [sort, shelf.all(sort)]));
      return `${JSON.stringify({ teendo_hands: 2, ...lists })}\n`;
    },
    /** Add what an exported file has, and return how many hands were new. A hand that differs is added as a copy. */
    import(file) {
      if (file.teendo_hands !== 2) throw new Failure("refused", "that file is from a later teendo than this one");
      const listed = (sort) => [file[sort]].flat().filter((item) => typeof item?.id === "string");
      const hands = listed("hand").map((hand) => {
        if (!isHand(hand)) throw new Failure("refused", "that file is spoiled, so nothing was taken from it");
        const there = shelf.get("hand", hand.id);
        return newHand(hand.kind, there && !same(there, hand) ? { ...hand, id: digest(hand) } : hand);
      });
      const add = (sort, list) => list.filter(({ id }) => !shelf.get(sort, id)).map((item) => shelf.put(sort, item));
      for (const sort of SORTS.slice(1)) add(sort, listed(sort));
      return add("hand", hands).length;
    },
  };
  shelf.reread();
  return shelf;
}

function isHand(hand) {
  const shape = (value) => (Array.isArray(value) ? "list" : value === null ? "null" : typeof value);
  const fits = ([key, usual]) => usual === null || key === "leader" || shape(hand[key]) === shape(usual);
  return Object.hasOwn(KINDS, hand.kind) && Object.entries(newHand(hand.kind)).every(fits);
}
