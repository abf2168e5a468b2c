// A deal that is being tapped in. A draft lists each place's cards, with / between places.

import { dealText } from "./questions.js";
import { Failure } from "./requests.js";
import { words } from "./state.js";

export const GAP = "-"; // Holds a pile's place while its card is taken back, so that the other piles stay put.

const draftOf = (lists, place) => ({ cards: lists.map((cards) => cards.join(" ")).join("/"), place });
const cardsOf = (places) => places.map((place) => place.cards);
export const filled = (place) => place.cards.filter((card) => card !== GAP);
const hasRoom = (place) => filled(place).length < place.size;

export function draftOfLayout({ hands, piles, kitty }, game) {
  const layer = (seat, depth) => (piles[seat] ?? []).map((pile) => pile[depth]);
  const seats = hands.flatMap((hand, seat) => (game.piles ? [hand, layer(seat, 0), layer(seat, 1)] : [hand]));
  return draftOf([...seats, kitty], 0);
}

/** Return each place with its `seat`, its `side` if it is a row of piles, its `size` and its `cards`. */
export function placesOf(draft, game) {
  const places = game.players.flatMap((_, seat) => {
    const layers = ["face up", "face down"].map((side) => ({ seat, side, size: game.piles }));
    return [{ seat, size: game.hand_size }, ...(game.piles ? layers : [])];
  });
  if (game.kitty_size) places.push({ size: game.kitty_size });
  const texts = draft.cards.split("/");
  const fits = (place) => (card) => game.pack.includes(card) || (place.side && card === GAP);
  return places.map((place, at) => ({ ...place, cards: words(texts[at]).filter(fits(place)) }));
}

/** Return where the next card goes: the chosen place, or else the next with room. */
export const openPlace = (draft, places) => [...places.slice(draft.place), ...places].find(hasRoom);

function put(place, card) {
  const gap = place.cards.indexOf(GAP);
  place.cards[gap < 0 ? place.cards.length : gap] = card;
}

export function toggle(draft, game, card) {
  const places = placesOf(draft, game);
  const holder = places.find((place) => place.cards.includes(card));
  const place = holder ?? openPlace(draft, places);
  if (!place) return draft;
  if (holder) holder.cards.splice(holder.cards.indexOf(card), 1, ...(holder.side ? [GAP] : []));
  else put(place, card);
  return draftOf(cardsOf(places), places.indexOf(place));
}

export function dealTheRest(draft, game) {
  const places = placesOf(draft, game);
  const taken = cardsOf(places).flat();
  const rest = game.pack.filter((card) => !taken.includes(card));
  for (const place of places) {
    while (hasRoom(place) && rest.length) put(place, ...rest.splice(Math.floor(Math.random() * rest.length), 1));
  }
  return draftOf(cardsOf(places), draft.place);
}

export function dealIn(draft, game, names) {
  const places = placesOf(draft, game);
  const seats = names.map((name, seat) => {
    const [hand, up = [], down = []] = cardsOf(places.filter((place) => place.seat === seat));
    const piles = Array.from({ length: Math.max(up.length, down.length) }, (_, at) => [up[at] ?? GAP, down[at] ?? GAP]);
    const half = piles.findIndex(([top, under]) => (top === GAP) !== (under === GAP));
    if (half >= 0) throw new Failure("refused", `${name}'s pile ${half + 1} needs a card face up and a card face down`);
    return [...hand, ...piles.filter(([top]) => top !== GAP).map(([top, under]) => `${top}(${under})`)];
  });
  return dealText([...seats, ...cardsOf(places.filter((place) => place.seat === undefined && place.cards.length))]);
}
