// Entering a deal by tapping cards from the pack into each place in turn.

import { go, openDeal, words } from "./address.js";
import { ask } from "./api.js";
import { attempt, outcome } from "./attempts.js";
import { cardText } from "./cards.js";
import { button, capitalised, el, row } from "./dom.js";
import { packGrid } from "./pickers.js";
import { nameOf, tableSettings } from "./players.js";

let chosenPlace = 0;

/** The address holds a draft as each place's cards, with / between places. */
const draftText = (places) => places.map((cards) => cards.join(" ")).join("/");

export function draftOf({ hands, piles, kitty }, game) {
  const layer = (seat, depth) => (piles[seat] ?? []).map((pile) => pile[depth]);
  const seats = hands.flatMap((hand, seat) => (game.piles ? [hand, layer(seat, 0), layer(seat, 1)] : [hand]));
  return draftText([...seats, kitty]);
}

function placesOf(game, draft = "") {
  const places = game.players.flatMap((_, seat) => {
    const name = nameOf(game, seat);
    const layers = ["face up", "face down"].map((side) => ({
      seat,
      side,
      label: `${name}, ${side}`,
      size: game.piles,
    }));
    return [{ seat, label: name, size: game.hand_size }, ...(game.piles ? layers : [])];
  });
  if (game.kitty_size) places.push({ label: capitalised(game.kitty_name), size: game.kitty_size });
  const texts = draft.split("/");
  return places.map((place, at) => ({ ...place, cards: words(texts[at]).filter((card) => game.pack.includes(card)) }));
}

function dealText(places, game) {
  const seats = game.players.map((_, seat) => {
    const [hand, up = [], down = []] = places.filter((place) => place.seat === seat).map((place) => place.cards);
    if (up.length !== down.length) throw new Error(`${nameOf(game, seat)} needs as many cards face down as face up`);
    return [...hand, ...up.map((top, pile) => `${top}(${down[pile]})`)];
  });
  const kitty = places.filter((place) => place.seat === undefined && place.cards.length).map((place) => place.cards);
  return [...seats, ...kitty].map((cards) => cards.join(" ") || "-").join(" / ");
}

export function tappingPanel(state, game) {
  const places = placesOf(game, state.draft);
  const taken = places.flatMap((place) => place.cards);
  const hasRoom = (place) => place.cards.length < place.size;
  if (!taken.length && !state.draft) chosenPlace = 0;
  const open = [...places.slice(chosenPlace), ...places].find(hasRoom);
  const save = () => go({ draft: draftText(places.map((place) => place.cards)) }, { replace: true });

  function toggle(card) {
    const holder = places.find((place) => place.cards.includes(card));
    if (holder) holder.cards = holder.cards.filter((other) => other !== card);
    else open?.cards.push(card);
    chosenPlace = Math.max(places.indexOf(holder ?? open), 0);
    save();
  }
  function dealTheRest() {
    const rest = game.pack.filter((card) => !taken.includes(card));
    const draw = () => rest.splice(Math.floor(Math.random() * rest.length), 1);
    for (const place of places) while (hasRoom(place) && rest.length) place.cards.push(...draw());
    save();
  }
  const analyse = attempt("tap", async (how) => {
    openDeal(await ask("position", { deal: dealText(places, game), game: game.game, ...tableSettings(game) }, how));
  });

  const choose = (at) => () => {
    chosenPlace = at;
    save();
  };
  return [
    el(
      "div",
      { class: "places" },
      places.map((place, at) => placeButton(place, place === open, game, choose(at))),
    ),
    el("p", { class: "hint", "data-spoken": "" }, instruction(open, game)),
    packGrid(game.pack, taken, toggle),
    outcome("tap"),
    row(
      button("Clear", taken.length > 0 && (() => go({ draft: null }))),
      button("Deal the rest", open && dealTheRest),
      button("Analyse", taken.length > 0 && analyse, { class: "primary" }),
    ),
  ];
}

function instruction(open, game) {
  if (!open) return "Every card has a place. Tap one to take it back.";
  const piles = game.piles ? " The first face-up card lies on the first face-down one, and so on." : "";
  return ["Tap the cards for ", el("b", {}, open.label), ". Tap a card again to take it back.", piles];
}

function placeButton({ label, side, size, cards }, isOpen, game, choose) {
  const inOrder = game.piles ? cards : game.pack.filter((card) => cards.includes(card));
  const heading = el(
    "span",
    { class: "label" },
    el("b", {}, capitalised(side ?? "") || label),
    el("small", {}, `${cards.length} of ${size}`),
  );
  const content = [heading, el("span", { class: "cards" }, inOrder.map(cardText))];
  return button(content, choose, { "aria-pressed": isOpen, "data-key": `place ${label}` });
}
