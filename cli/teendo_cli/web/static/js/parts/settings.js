// The open hand's names, first leader and house rules: one panel, on every screen.

import { rejoined } from "../model/mine.js";
import { reviseHand, withOption } from "../model/opening.js";
import { blank } from "../model/places.js";
import { isWorthKeeping, namesOr, onHand } from "../model/state.js";
import { SUITS } from "./cards.js";
import { box, button, capitalised, el, field, hint, select } from "./elements.js";
import { inPlayersWords, waiting } from "./waiting.js";

const spaced = (name) => SUITS[name]?.word ?? name.replaceAll("_", " ");
const rulesOf = (board, game, options = board.state.hand.options) => board.want("rules", { game: game.game, options });

/** Return the open hand's house rules that differ from the usual, in a few words each. */
export function rulesInForce(board, game) {
  const changed = rulesOf(board, game).answer?.house_rules.filter(({ value, usual }) => value !== usual) ?? [];
  return changed.map(({ name, value }) => spaced(name) + (value === "yes" ? "" : `: ${spaced(value)}`));
}

/** `usual` are the names of players who have none. */
export function settingsPanel(board, game, usual = game.players) {
  const { hand } = board.state;
  const disabled = Boolean(hand.record);
  const rules = rulesOf(board, game);
  // Rules that are refused, as a link's may be, leave the usual ones to choose from.
  const shown = rules.answer ?? rulesOf(board, game, "").answer;
  const names = namesOr(hand.players, usual);
  const nameFields = usual.map((role, seat) => {
    const oninput = (event) => board.change(rename(seat, event.target.value, usual), `name ${seat}`);
    const label = hand.kind === "match" ? (seat ? "Opponent" : "Your name") : role;
    return field(label, el("input", { value: hand.players[seat] ?? "", placeholder: role, maxlength: 40, oninput }));
  });
  const revise = (work) => board.attempt("settings", work, { lasts: true });
  const setLeader = (seat) => revise((ask) => revised(ask, board.state.hand, game, { leader: Number(seat) }));
  const leaders = select([...names.entries()], hand.leader, setLeader, { disabled });
  const set = (name, value) => revise((ask) => withRule(ask, board, game, name, value));
  const inForce = [hand.leader > 0 && `${names[hand.leader]} leads`, ...rulesInForce(board, game)].filter(Boolean);
  const list = shown?.house_rules.map((rule) => houseRule(rule, game, disabled, (value) => set(rule.name, value)));
  return el(
    "details",
    { class: "settings panel" },
    el("summary", {}, "Names and house rules", inForce.length > 0 && el("small", {}, capitalised(inForce.join(", ")))),
    box("fields", nameFields, ["draft", "deal"].includes(hand.kind) && field("First to lead", leaders)),
    hint(
      disabled
        ? "The record sets this hand's leader and house rules."
        : `A house rule holds for this hand, and for new hands of ${game.game}.`,
    ),
    el("ul", { class: "house-rules" }, list),
    box("pinned", waiting(board.attempted("settings") ?? rules, "Checking the rules")),
    !disabled && button("Use the usual rules", hand.options !== "" && (() => set())),
  );
}

/** Names that are typed for a new hand are remembered for the next. */
const rename = (seat, name, usual) => (state) => {
  const players = usual.map((_, at) => (at === seat ? name : (state.hand.players[at] ?? "")));
  const isNew = ["draft", "call", "mine"].includes(state.hand.kind) && !state.hand.previous;
  return { ...onHand({ players })(state), names: isNew ? players : state.names };
};

async function revised(ask, hand, game, change) {
  if (hand.kind === "deal") return reviseHand(ask, hand, change);
  const steps = hand.steps && (await rejoined(ask, { ...hand, ...change }, game, [], hand.steps));
  const cut = steps?.later.length ? { steps: steps.steps, later: [...steps.later, ...hand.later] } : {};
  // The user may have gone on to an empty hand of the same game, which the rule was meant for too.
  const isMeant = (open) => open?.id === hand.id || (open?.game === hand.game && !isWorthKeeping(open));
  return (state) => (isMeant(state.hand) ? onHand({ ...change, ...(state.hand.id === hand.id && cut) })(state) : state);
}

/** With no `name`, go back to the usual rules. Only that rule is remembered: the others may be a friend's. */
async function withRule(ask, board, game, name, value) {
  const { hand } = board.state;
  const changed = (options) => (name ? withOption(ask, game.game, options, name, value) : "");
  const [options, later] = [await changed(hand.options), await changed(blank(board.state, "call", game.game).options)];
  const question = { game: game.game, options };
  board.remember("rules", question, await ask("rules", question)); // Or the list would blink.
  const update = await revised(ask, hand, game, { options });
  return (state) => ({ ...update(state), rules: { ...state.rules, [game.game]: later } });
}

/** What is typed counts at once, since a phone may never say that the typing has ended. */
function houseRule({ name, value, usual, choices, meaning }, game, disabled, set) {
  const common = { disabled, "data-key": `rule ${name}` };
  const oninput = ({ target }) => target.value.trim() && set(target.value.trim());
  let control = el("input", { ...common, value, oninput, onchange: ({ target }) => target.value.trim() || set(usual) });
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
  const roles = game.players.map((role) => `the ${role.toLowerCase()}`);
  const plain = inPlayersWords(choices.length ? meaning.split(": ")[0] : meaning, roles).replace(
    "each seat",
    "each player",
  );
  const words = el("span", {}, el("b", {}, capitalised(spaced(name))), el("small", {}, `${capitalised(plain)}.`));
  return el("li", {}, el("label", {}, words, control));
}
