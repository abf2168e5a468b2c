// The Deal screen: a deal at random, by tapping, or from pasted text or a record. And changing an open deal's cards.

import { dealIn, draftOfLayout } from "../model/drafts.js";
import { openDeal, openRandom, reviseHand } from "../model/opening.js";
import { questionsFor } from "../model/questions.js";
import { keep, keptFor, namesOr, newLine, onHand } from "../model/state.js";
import { button, choiceOf, el, hint, panel } from "../parts/elements.js";
import { pastePanel, recordPanel } from "../parts/pasting.js";
import { gameNamed, gamePicker, pickedGame } from "../parts/pickers.js";
import { handSettings, nextSettings } from "../parts/settings.js";
import { tappingPanel } from "../parts/tapping.js";
import { noDeal, noPosition, waiting } from "../parts/waiting.js";

const WAYS = { tap: "Tap cards", paste: "Paste", record: "Load a record" };

export function dealScreen(board, games) {
  const { state } = board;
  const game = pickedGame(state, games);
  const way = Object.hasOwn(WAYS, state.by) ? state.by : "tap";
  const { draft } = keptFor(state);
  const names = namesOr(state.names, game.players);
  const tapping = {
    game,
    names,
    draft,
    withDraft: (changed) => (now) => keep(now, { draft: changed }),
    analyse: async (ask) => openDeal(ask, state, game, { deal: dealIn(draft, game, names) }),
  };
  const panels = {
    tap: () => tappingPanel(board, tapping),
    paste: () => pastePanel(board, games),
    record: () => recordPanel(board),
  };
  return el(
    "div",
    { class: "narrow", "data-key": "deal" },
    el("p", { class: "intro" }, "Could you have made your tricks? Lay out a deal, and see what every card is worth."),
    gamePicker(board, games, way === "paste" && !state.pick ? null : game),
    button("Deal at random", () => board.attempt("random", (ask) => openRandom(ask, state, game)), {
      class: "primary wide",
    }),
    waiting(board.attempted("random"), "Dealing"),
    el(
      "section",
      { class: "panel" },
      choiceOf("How to enter a deal", Object.entries(WAYS), way, (by) => board.look({ by })),
      panels[way](),
    ),
    nextSettings(board, game, { hasLeader: true }),
  );
}

export function editScreen(board, games) {
  const { hand } = board.state;
  if (!hand) return noDeal(board);
  const { layout, players } = questionsFor(board, newLine());
  if (!layout.answer) return noPosition(board, layout);
  const game = gameNamed(games, layout.answer.game);
  const draft = hand.draft ?? draftOfLayout(layout.answer, game);
  async function analyse(ask) {
    if (!hand.draft) return { view: "play" };
    const names = players.map((name, seat) => (name === game.players[seat] ? "" : name)); // The old deal may hold them.
    const change = { game: game.game, deal: dealIn(draft, game, players), players: names };
    return { ...(await reviseHand(ask, hand, change)), view: "play" };
  }
  const withDraft = (changed) => onHand((now) => ({ ...now, draft: changed }));
  const cancel = () => board.change((state) => ({ ...withDraft(null)(state), view: "play" }));
  return el(
    "div",
    { class: "narrow", "data-key": "edit" },
    panel(
      "Change the cards",
      hint("The trump stays, and so does the play as far as it still fits."),
      tappingPanel(board, { game, names: players, draft, withDraft, analyse }),
    ),
    handSettings(board, game),
    button("Cancel", cancel),
  );
}
