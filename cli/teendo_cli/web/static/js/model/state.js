// Everything that the user has entered or chosen. It is plain JSON, and a change makes a new copy.

export const BLANK = {
  view: "match",
  notice: null, // A sentence about the last change, if it did more than was asked.
  hand: null, // The open one: see `newHand`. The others are on the shelf.
  last: {}, // By kind, the id of the hand that was last open.
  values: "guaranteed", // Or "selfish".
  reviewing: "main", // Or "variation".
  better: null, // The card that a review would have played, and where.
  help: null, // In a match: the hint or the claim that was asked for, and at which moment.
  puzzle: null,
  retry: null,
  deleted: null, // The hand that can be put back.
  // The rest is for new hands.
  pick: null, // The game, once one has been tapped.
  names: [], // By seat. An empty one leaves the seat's role.
  rules: {}, // By game, the house rules as they are typed: "sevens_high=true target=50".
  level: null,
  by: "tap", // How a deal is entered.
};

export const BLANK_DRAFT = { cards: "", place: 0 };
export const FIRST_GAME = "3-2-5";
export const newLine = (line) => ({ trump: null, discard: [], played: [], ...line });

/** A hand is told in one of these ways. `toldOf` in questions.js gives any of them to the service. */
export const KINDS = {
  draft: { draft: BLANK_DRAFT, text: "", numbers: [], number: null }, // Still being tapped in or pasted.
  deal: {
    deal: "",
    record: null, // Its text, if the hand came from one: it knows what happened before the first lead.
    lines: [newLine()], // The hand as played, and then the variations.
    line: 0, // The one in view,
    at: 0, // and how many of its cards are on the table.
    runsTo: 0, // Up to so many, they go on by themselves.
    discards: {}, // By trump, those that the user chose.
    choice: null, // While a discard is being chosen, its cards so far.
    draft: null, // While the cards are being changed, how they lie.
  },
  memory: { text: "", number: null }, // With x and ?.
  call: { cards: [] },
  mine: {
    seat: 0,
    up: [],
    steps: [],
    chosen: [], // The cards of the next step so far.
    later: [], // The steps that wait while an earlier one is corrected.
    tricks: null, // If they were entered in place of the last cards.
    previous: null, // The id of the evening's hand before this one,
    sheet: [], // the results so far,
    score: null,
    spent: [], // by seat the calls that may not be made again,
    before: 0, // and how many hands they are of.
    done: 0,
  },
  match: { record: null, level: null, seed: null, chosen: [], done: 0 }, // `done` counts the finished hands.
};

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

export function newHand(kind, hand) {
  const table = { game: null, options: "", players: [], leader: 0, seat: null };
  return { id: newId(), made: Date.now(), kind, name: "", ...table, ...KINDS[kind], ...hand };
}

/** Whether anything is in it but the names and the rules, which are remembered apart. */
export function isWorthKeeping({ deal, record, text, draft, cards, steps, chosen, later, previous, name }) {
  const tapped = [cards, steps, chosen, later].some((list) => list?.length);
  return Boolean(deal || record || text || previous || name || tapped || /\w/.test(draft?.cards ?? ""));
}

/** Make a change of the whole state out of the keys, or a function that returns those, to replace in the hand. */
export const onHand = (change) => (state) => {
  const keys = typeof change === "function" ? change(state.hand) : change;
  return { ...state, hand: { ...state.hand, ...keys } };
};

export const namesOr = (names, roles) => roles.map((role, seat) => names[seat]?.trim() || role);
export const words = (text) => (Array.isArray(text) ? text : (text ?? "").split(" ").filter(Boolean));

/** Return options that the service sent, in the form in which they are kept. */
export function optionsText(options) {
  const pairs = Object.entries(options).map(([name, value]) => `${name}=${value ?? "none"}`);
  return pairs.join(" ");
}

/** Take a card out if it is there, or else add it if there is room. */
export function toggled(cards, card, most) {
  if (cards.includes(card)) return cards.filter((other) => other !== card);
  return cards.length < most ? [...cards, card] : cards;
}

/** Return a short name that is the same for the same value. */
export function digest(value) {
  const mixed = (prime) => [...JSON.stringify(value)].reduce((sum, sign) => (sum * 257 + sign.charCodeAt()) % prime, 0);
  return [2 ** 31 - 1, 999_999_937].map((prime) => mixed(prime).toString(36)).join("");
}
