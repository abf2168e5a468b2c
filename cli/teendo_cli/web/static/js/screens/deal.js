// The Deal screen: a deal at random, by tapping, or from pasted text or a file. And changing an open deal's cards.

import { dealIn, draftOfLayout } from "../model/drafts.js";
import { openDeal, openRandom, reviseHand } from "../model/opening.js";
import { questionsFor } from "../model/questions.js";
import { namesOr, newLine, onHand } from "../model/state.js";
import { button, choiceOf, el, hint, narrow, panel, para } from "../parts/elements.js";
import { pastePanel } from "../parts/pasting.js";
import { gameOf, gamePicker } from "../parts/pickers.js";
import { settingsPanel } from "../parts/settings.js";
import { tappingPanel } from "../parts/tapping.js";
import { noPosition, waiting } from "../parts/waiting.js";

const WAYS = { tap: "Tap the cards", paste: "Paste or load" };

export function dealScreen(board, games) {
  const { hand, by, pick } = board.state;
  const game = gameOf(hand, games);
  const names = namesOr(hand.players, game.players);
  const now = () => ({ ...board.state.hand, game: game.game }); // A house rule may still have been on its way.
  const open = async (ask) => openDeal(ask, now(), game, dealIn(hand.draft, game, names));
  const atRandom = () => board.attempt("random", (ask) => openRandom(ask, now(), game));
  return narrow(
    "deal",
    para("intro", "Could you have made your tricks? Lay out a deal, and see what every card is worth."),
    gamePicker(board, games, by === "paste" && !pick ? null : game),
    button("Deal at random", atRandom, { class: "primary wide" }),
    waiting(board.attempted("random"), "Dealing"),
    el(
      "section",
      { class: "panel" },
      choiceOf("How to enter a deal", Object.entries(WAYS), by, (way) => board.look({ by: way })),
      by === "paste" ? pastePanel(board, games, names) : tappingPanel(board, game, names, hand.draft, open),
    ),
    settingsPanel(board, game),
  );
}

export function editScreen(board, games) {
  const { hand } = board.state;
  const { layout, players } = questionsFor(board, newLine());
  if (!layout.answer) return noPosition(board, layout);
  const game = gameOf(layout.answer, games);
  const draft = hand.draft ?? draftOfLayout(layout.answer, game);
  async function open(ask) {
    if (!hand.draft) return { view: "play" };
    const names = players.map((name, seat) => (name === game.players[seat] ? "" : name)); // The old deal may hold them.
    const revise = await reviseHand(ask, board.state.hand, {
      game: game.game,
      deal: dealIn(draft, game, players),
      players: names,
    });
    return (state) => ({ ...revise(state), view: "play" });
  }
  return narrow(
    "edit",
    panel(
      "Change the cards",
      hint("The trump stays, and so does the play as far as it still fits."),
      tappingPanel(board, game, players, draft, open),
    ),
    settingsPanel(board, game),
    button("Cancel", () => board.change((state) => ({ ...onHand({ draft: null })(state), view: "play" }))),
  );
}
