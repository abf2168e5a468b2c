// The names, the first leader and the house rules: one panel, on every screen.

import { reviseHand, withOption } from "../model/opening.js";
import { keep, keptFor, namesOr, rename } from "../model/state.js";
import { button, capitalised, el, field, hint, select } from "./elements.js";
import { waiting } from "./waiting.js";

const spaced = (name) => name.replaceAll("_", " ");
const titleOf = ({ name }) => capitalised(spaced(name));

/** Return the request for the rules of a game, whose `house_rules` lists each with its value and meaning. */
export const rulesOf = (board, game, options) => board.want("rules", { game, options });

/** Return the house rules that differ from the usual, in a few words each. */
export function rulesInForce(rules) {
  const changed = rules?.house_rules.filter(({ value, usual }) => value !== usual) ?? [];
  return changed.map(({ name, value }) => spaced(value === "yes" ? name : `${name}: ${value}`));
}

/** For the next deal, the call and "My cards only". Only a deal has a choice of leader. */
export function nextSettings(board, game, { hasLeader = false } = {}) {
  const { state } = board;
  const { options } = keptFor(state);
  return settingsPanel(board, game, {
    names: state.names,
    leader: hasLeader ? (state.leader < game.players.length ? state.leader : 0) : null,
    options,
    setLeader: (leader) => board.change({ leader }),
    withOptions: (_, changed) => (now) => keep(now, { options: changed }),
    note: `The house rules hold for every new hand of ${game.game}, on every screen.`,
  });
}

/** For the hand on the table. A house rule that is set here holds for later hands too. */
export function handSettings(board, game) {
  const { hand } = board.state;
  return settingsPanel(board, game, {
    isForOpenHand: true,
    isFixed: Boolean(hand.record),
    names: hand.players,
    leader: Number(hand.leader),
    options: hand.options,
    setLeader: (leader) => board.attempt("settings", (ask) => reviseHand(ask, hand, { leader })),
    async withOptions(ask, options, name, value) {
      const revised = await reviseHand(ask, hand, { options });
      const later = name ? await withOption(ask, game.game, keptFor(board.state, game.game).options, name, value) : "";
      return (now) => keep({ ...now, ...revised }, { options: later }, game.game);
    },
    note: hand.record ? "The record sets this hand's leader and house rules." : "These change the hand on the table.",
  });
}

function settingsPanel(board, game, table) {
  const rules = rulesOf(board, game.game, table.options);
  // Rules that are refused, as a link's may be, leave the usual ones to choose from.
  const shown = rules.answer ?? rulesOf(board, game.game, "").answer;
  const names = namesOr(table.names, game.players);
  const nameFields = game.players.map((role, seat) => {
    const oninput = (event) =>
      board.change((state) => rename(state, seat, event.target.value, table.isForOpenHand), `name ${seat}`);
    return field(role, el("input", { value: table.names[seat] ?? "", placeholder: "Name", maxlength: 40, oninput }));
  });
  const leaders = select([...names.entries()], table.leader, (seat) => table.setLeader(Number(seat)), {
    disabled: table.isFixed,
  });
  const set = (name, value) =>
    board.attempt("settings", async (ask) => {
      const question = { game: game.game, options: await withOption(ask, game.game, table.options, name, value) };
      board.remember("rules", question, await ask("rules", question)); // Or the list would blink.
      return table.withOptions(ask, question.options, name, value);
    });
  const reset = () => board.attempt("settings", async (ask) => table.withOptions(ask, ""));
  const inForce = [table.leader > 0 && `${names[table.leader]} leads`, ...rulesInForce(rules.answer)].filter(Boolean);
  return el(
    "details",
    { class: "settings panel" },
    el("summary", {}, "Names and house rules", inForce.length > 0 && el("small", {}, capitalised(inForce.join(", ")))),
    el("div", { class: "fields" }, nameFields, table.leader !== null && field("First to lead", leaders)),
    hint(table.note),
    el(
      "ul",
      { class: "house-rules" },
      shown?.house_rules.map((rule) => houseRule(rule, table.isFixed, (value) => set(rule.name, value))),
    ),
    el("div", { class: "pinned" }, waiting(board.attempted("settings") ?? rules, "Checking the rules")),
    !table.isFixed && button("Use the usual rules", table.options !== "" && reset),
  );
}

function houseRule(rule, disabled, set) {
  const { value, usual, choices } = rule;
  const common = { disabled, "data-key": `rule ${rule.name}` };
  let control = el("input", { ...common, value, onchange: (event) => set(event.target.value.trim() || usual) });
  if (choices.length)
    control = select(
      choices.map((choice) => [choice, spaced(choice)]),
      value,
      set,
      common,
    );
  if (choices.includes("yes")) {
    const onchange = (event) => set(event.target.checked ? "yes" : "no");
    control = el("input", { ...common, type: "checkbox", role: "switch", checked: value === "yes", onchange });
  }
  const words = el("span", {}, el("b", {}, titleOf(rule)), el("small", {}, `${capitalised(spaced(rule.meaning))}.`));
  return el("li", {}, el("label", {}, words, control));
}
