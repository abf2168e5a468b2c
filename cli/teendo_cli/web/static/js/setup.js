// The Deal screen: a deal at random, by tapping, or from pasted text or a record.

import { go, openDeal } from "./address.js";
import { ask } from "./api.js";
import { attempt, outcome } from "./attempts.js";
import { button, el } from "./dom.js";
import { pastePanel, recordPanel } from "./pasting.js";
import { gamePicker, pickedGame } from "./pickers.js";
import { playersPanel, tableSettings } from "./players.js";
import { tappingPanel } from "./tapping.js";

const WAYS = { tap: "Tap cards", paste: "Paste", record: "Load a record" };

export function setupScreen(state, games) {
  const game = pickedGame(state, games);
  const way = Object.hasOwn(WAYS, state.by) ? state.by : "tap";
  const tabs = Object.entries(WAYS).map(([by, label]) =>
    button(label, () => go({ by }, { replace: true }), { "aria-pressed": by === way }),
  );
  const dealAtRandom = attempt("random", async () => {
    const settings = tableSettings(game);
    const { deal } = await ask("deal", { game: game.game });
    openDeal(await ask("position", { deal, game: game.game, ...settings }));
  });
  return el(
    "div",
    { class: "narrow" },
    el("p", { class: "intro" }, "Could you have made your tricks? Lay out a deal, and see what every card is worth."),
    gamePicker(games, game),
    button("Deal at random", dealAtRandom, { class: "primary wide" }),
    outcome("random"),
    el(
      "section",
      { class: "panel" },
      el("div", { class: "switch", role: "group", "aria-label": "How to enter a deal" }, tabs),
      { tap: tappingPanel, paste: pastePanel, record: recordPanel }[way](state, game, games),
    ),
    playersPanel(state, game, games),
  );
}
