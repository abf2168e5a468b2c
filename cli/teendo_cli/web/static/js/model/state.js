// Everything that the user has entered or chosen. It is plain JSON, and a change makes a new copy.

export const BLANK = {
  view: "deal",
  notice: null, // A sentence about the last change, if it did more than was asked.
  hand: null, // The hand on the table: see `newHand`.
  values: "guaranteed", // Or "selfish".
  reviewing: "main", // Or "variation".
  // The rest is about the next hand.
  pick: null, // The game, once one has been tapped.
  names: [], // By seat. An empty one leaves the seat's role.
  leader: 0,
  by: "tap", // How the deal is entered.
  pasted: "",
  record: { text: "", hands: [], hand: null },
  games: {}, // By game, so that looking at another game loses nothing: see `BLANK_GAME`.
};

export const BLANK_DRAFT = { cards: "", place: 0 };

const FIRST_GAME = "3-2-5";
const BLANK_GAME = {
  options: "", // The house rules, as they are typed: "sevens_high=true target=50".
  draft: BLANK_DRAFT, // The deal that is being tapped in.
  cards: [], // Those that a call is asked about.
  mine: { seat: 0, up: [], steps: [], chosen: [] }, // "My cards only".
};

export const newLine = (line) => ({ trump: null, discard: [], played: [], ...line });

export const newHand = (hand) => ({
  game: null,
  options: "",
  leader: 0,
  players: [],
  record: null, // Its text, if the hand came from one: it knows what happened before the first lead.
  lines: [newLine()], // The hand as played, and then the variations.
  line: 0, // The one in view,
  at: 0, // and how many of its cards are on the table.
  choice: null, // While a discard is being chosen, its cards so far.
  draft: null, // While the cards are being changed, how they lie.
  ...hand,
});

export const pickedName = (state) => state.pick ?? FIRST_GAME;
export const keptFor = (state, game = pickedName(state)) => ({ ...BLANK_GAME, ...state.games[game] });

export function keep(state, change, game = pickedName(state)) {
  return { ...state, games: { ...state.games, [game]: { ...keptFor(state, game), ...change } } };
}

/** Make a change of the whole state out of a change of the hand. */
export const onHand = (change) => (state) => {
  const hand = change(state.hand);
  return hand === state.hand ? state : { ...state, hand };
};

/** A name typed for the next hand or the open one goes to both, unless the open one came with a name of its own. */
export function rename(state, seat, name, isForOpenHand) {
  const { hand, names } = state;
  const isShared = (hand?.players[seat] ?? "") === (names[seat] ?? "");
  const named = (list) =>
    Array.from({ length: Math.max(list.length, seat + 1) }, (_, at) => (at === seat ? name : (list[at] ?? "")));
  return {
    ...state,
    names: isShared || !isForOpenHand ? named(names) : names,
    hand: hand && (isShared || isForOpenHand) ? { ...hand, players: named(hand.players) } : hand,
  };
}

export const namesOr = (names, roles) => roles.map((role, seat) => names[seat]?.trim() || role);
export const words = (text) => (text ?? "").split(" ").filter(Boolean);

/** Return options that the service sent, in the form in which they are kept. */
export function optionsText(options) {
  return Object.entries(options)
    .map(([name, value]) => `${name}=${value ?? "none"}`)
    .join(" ");
}

/** Take a card out if it is there, or else add it if there is room. */
export function toggled(cards, card, most) {
  if (cards.includes(card)) return cards.filter((other) => other !== card);
  return cards.length < most ? [...cards, card] : cards;
}
