// The Help screen: what each place is for, what the words mean, and the rules of the games.

import { blank } from "../model/places.js";
import { box, el, panel } from "../parts/elements.js";
import { gameOf, gamePicker } from "../parts/pickers.js";
import { inPlayersWords, waiting } from "../parts/waiting.js";

const PLACES = {
  Play: "A match against the computer. Hint shows the best choice from what you can see, and Why? gives the reason.",
  "My cards": "Advice at a real table. Tap in what you see. It keeps the score from hand to hand.",
  Analyse: "Lay out all the cards, see what each is worth, try others, and review a hand that was played.",
  Practice: "A puzzle for each day, your own mistakes until you get them right, and your progress.",
  "My hands": "Everything that you have played or entered. It stays in this browser, and goes nowhere else.",
  Share: "A link to what is on the screen. That of a match deals a friend the same cards.",
};
const WORDS = {
  Quota: "The tricks that a player has to take. Beside a number, = is just the quota, +1 one better and −1 one worse.",
  "Sure of": "The tricks that a player takes with every card in view, even if the others gang up.",
  "★": "The best choice.",
  Loses: "The tricks that a choice costs on average, over the ways in which the unseen cards may lie.",
  Mistake: "A choice that was clearly worse on what its player knew. One that only turned out badly is bad luck.",
  Small: "A nine or lower that you did not catch. If it may have been higher, tap its suit beside “forgot”.",
  Keys: "← and → step through a hand, B plays the best card, M returns to the hand as played, and Ctrl-Z undoes.",
};

const terms = (entries) => entries.map(([term, meaning]) => el("p", {}, el("b", {}, `${term} `), meaning));

export function helpScreen(board, games) {
  const game = gameOf({ game: board.state.pick }, games);
  const request = board.want("rules", { game: game.game, options: blank(board.state, "call", game.game).options });
  const inWords = ([topic, text]) => [topic, inPlayersWords(text, game.players)];
  const rules = Object.entries(request.answer?.rules ?? {}).map(inWords);
  return box(
    "narrow help",
    panel("Where things are", terms(Object.entries(PLACES))),
    panel("What the words mean", terms(Object.entries(WORDS))),
    gamePicker(board, games, game, (pick) => board.look({ pick })),
    panel(`The rules of ${game.game}`, waiting(request, "Loading"), terms(rules)),
  );
}
