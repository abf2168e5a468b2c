// Entering a deal by tapping cards from the pack into each place in turn.

import { dealTheRest, filled, GAP, openPlace, placesOf, toggle } from "../model/drafts.js";
import { BLANK_DRAFT, onHand } from "../model/state.js";
import { cardText } from "./cards.js";
import { box, button, capitalised, el, primary, row } from "./elements.js";
import { packGrid } from "./pickers.js";
import { waiting } from "./waiting.js";

/** `layOut(ask)` returns the update that opens the draft. */
export function tappingPanel(board, game, names, draft, layOut) {
  const withDraft = (changed) => onHand({ draft: changed });
  const places = placesOf(draft, game);
  const taken = places.flatMap(filled);
  const open = openPlace(draft, places);
  const save = (changed) => board.change(withDraft(changed));
  const labelOf = ({ seat, side }) =>
    seat === undefined ? capitalised(game.kitty_name) : [names[seat], side].filter(Boolean).join(", ");
  const buttons = places.map((place, at) =>
    placeButton(place, labelOf(place), place === open, game, () => board.look(withDraft({ ...draft, place: at }))),
  );
  return [
    box("places", buttons),
    el("p", { class: "hint", "data-spoken": "" }, instruction(open && labelOf(open), game)),
    packGrid(game.pack, taken, (card) => save(toggle(draft, game, card))),
    waiting(board.attempted("tap"), "Reading", names),
    row(
      button("Clear", taken.length > 0 && (() => save(BLANK_DRAFT))),
      button("Fill the rest at random", open && (() => save(dealTheRest(draft, game)))),
      primary("Lay it out", taken.length > 0 && (() => board.attempt("tap", layOut))),
    ),
  ];
}

function instruction(label, game) {
  if (!label) return "Every card has a place. Tap one to take it back.";
  const piles = game.piles ? " The first face-up card lies on the first face-down one, and so on." : "";
  return ["Tap the cards for ", el("b", {}, label), ". Tap a card again to take it back.", piles];
}

function placeButton(place, label, isOpen, game, choose) {
  const inOrder = place.side ? place.cards : game.pack.filter((card) => place.cards.includes(card));
  const heading = el(
    "span",
    { class: "label" },
    el("b", {}, place.side ? capitalised(place.side) : label),
    el("small", {}, `${filled(place).length} of ${place.size}`),
  );
  const cards = inOrder.map((card) =>
    card === GAP ? el("span", { role: "img", "aria-label": "gap" }, "＿") : cardText(card),
  );
  return button([heading, el("span", { class: "cards" }, cards)], choose, {
    "aria-pressed": isOpen,
    "data-key": `place ${label}`,
  });
}
