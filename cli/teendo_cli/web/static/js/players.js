// The players' names, the first leader and house rules: kept from one deal to the next.

import { el, field, hint } from "./dom.js";

const typed = { names: [], leader: 0, options: "", open: false };
let seenDeal;

export const nameOf = (game, seat) => typed.names[seat]?.trim() || game.players[seat];

/** Return them in the keys of the JSON routes. */
export function tableSettings(game) {
  const leader = typed.leader < game.players.length ? typed.leader : 0;
  return { players: game.players.map((_, seat) => nameOf(game, seat)), leader, options: typed.options };
}

/** Start from the leader and house rules of the deal on the board. */
export function keepSettings({ leader = 0, options = "" }) {
  Object.assign(typed, { leader: Number(leader), options, open: typed.open || Boolean(leader || options) });
}

export function playersPanel(state, game, games) {
  // A role is no name: the same seat has another role in the next game.
  const roles = games.flatMap((each) => each.players);
  if (state.deal !== seenDeal && state.players.length) {
    typed.names = state.players.map((name) => (roles.includes(name) ? "" : name));
  }
  seenDeal = state.deal;

  const input = (key, value, placeholder, keep) =>
    el("input", { value, placeholder, maxlength: 200, "data-key": key, oninput: (event) => keep(event.target.value) });
  const names = game.players.map((role, seat) =>
    field(
      `${role}, needs ${game.quotas[seat]}`,
      input(role, typed.names[seat], "Name", (name) => (typed.names[seat] = name)),
    ),
  );
  const leaders = game.players.map((role, seat) =>
    el("option", { value: seat, selected: seat === typed.leader }, role),
  );
  const leader = el("select", { onchange: (event) => (typed.leader = Number(event.target.value)) }, leaders);
  const options = input("options", typed.options, "such as sevens-high", (text) => (typed.options = text));
  return el(
    "details",
    { class: "panel", open: typed.open, ontoggle: (event) => (typed.open = event.target.open) },
    el("summary", { "data-key": "players" }, "Names and house rules"),
    el("div", { class: "fields" }, names, field("First to lead", leader), field("House rules", options)),
    hint("These apply to the next deal that you enter."),
  );
}
