// All that the page shows is in the address, after the #, so that reload, back and a copied link work.

const LISTS = ["played", "discard", "choice", "cards"];

export const changes = new EventTarget();
window.addEventListener("popstate", () => changes.dispatchEvent(new Event("change")));

/** `played` is the whole line, and `at` is how many of its cards are on the table: the rest can be redone. */
export function current() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const state = { ...Object.fromEntries(parameters), players: parameters.getAll("players") };
  for (const name of LISTS) state[name] = words(state[name]);
  state.at = /^\d+$/.test(state.at) ? Math.min(Number(state.at), state.played.length) : state.played.length;
  state.view ??= state.deal ? "play" : "deal";
  return state;
}

export function linkTo(change) {
  const state = { ...current(), ...change };
  if (state.at >= state.played.length) delete state.at;
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(state)) {
    const values = LISTS.includes(name) ? [value.join(" ")] : [value].flat();
    for (const one of values) if (one != null && one !== "") parameters.append(name, one);
  }
  return `#${parameters}`;
}

/** With `replace`, the back button skips this step. */
export function go(change, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", linkTo(change));
  changes.dispatchEvent(new Event("change"));
}

/** Put a new deal on the board, given in the keys of the JSON routes. Nothing of the old one is kept. */
export function openDeal({ game, options, deal, leader, players, trump, discard, played }, view = "play") {
  const cards = { discard: words(discard), played: words(played), at: Infinity };
  const house = Object.entries(options ?? {}).map(([name, value]) => `${name}=${value ?? "none"}`);
  const blank = Object.fromEntries(Object.keys(current()).map((name) => [name, []]));
  go({ ...blank, view, game, deal, trump, players, leader: leader || null, options: house.join(" "), ...cards });
}

export const words = (text) => (text ?? "").split(" ").filter(Boolean);
