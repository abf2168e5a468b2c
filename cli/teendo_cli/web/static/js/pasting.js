// Entering a deal or a record as text.

import { openDeal } from "./address.js";
import { ask, redraw } from "./api.js";
import { attempt, outcome } from "./attempts.js";
import { button, el, field, hint, row } from "./dom.js";
import { tableSettings } from "./players.js";

const EXAMPLE_DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.";
const EXAMPLE_RECORD = `players: Asha, Bala, Chitra\ndeal: ${EXAMPLE_DEAL}\ntrump: clubs\nplayed: AH 9H 7H TH JH 8H`;
const LARGEST_FILE = 1_000_000;

// These outlive each drawing, and keep what was typed.
const textBox = (label, placeholder, rows) =>
  el("textarea", {
    "aria-label": label,
    "data-key": label,
    placeholder,
    rows,
    spellcheck: "false",
    autocapitalize: "off",
  });
const dealBox = textBox("The deal", EXAMPLE_DEAL, 4);
const recordBox = textBox("The record", EXAMPLE_RECORD, 7);
const handBox = el("select", { "data-key": "hand" }); // Empty until a record turns out to have several hands.
const fileBox = el("input", { type: "file", "data-key": "file" });

export function pastePanel(state, game, games) {
  const analyse = attempt("paste", async (how) => {
    const { discard, ...pasted } = questionIn(dealBox.value);
    const { leader, options } = tableSettings(game);
    const position = await ask("position", { game: state.pick, leader, options, ...pasted }, how);
    const itsGame = games.find((each) => each.game === position.game);
    const isLabelled = String(position.players) !== String(itsGame.players);
    openDeal({ ...position, discard, players: isLabelled ? position.players : tableSettings(itsGame).players });
  });
  return [
    dealBox,
    hint(
      "Hands in playing order, the dealer last, then any sand or kitty. Put dots between the suits, as above, ",
      "or write card by card with / between hands: K♠ Q♥ / AS QS / AH KH. ",
      state.pick ? `It is read as ${game.game}.` : "The cards tell the game, unless you tap one above.",
    ),
    outcome("paste"),
    row(button("Analyse", analyse, { class: "primary" })),
  ];
}

/** The commands also take a question in JSON, such as teendo deal --json prints. */
function questionIn(text) {
  try {
    const question = JSON.parse(text);
    if (question.deal) return question;
  } catch {
    // Then it is a deal on its own.
  }
  return { deal: text };
}

const loadRecord = attempt("record", async (how) => {
  if (!recordBox.value.trim()) throw new Error("choose a record's file, or paste its text");
  const hand = handBox.value ? Number(handBox.value) : null;
  const review = await ask("review", { record: recordBox.value, hand, cards_only: true }, how);
  if (!hand && review.hands_with_play.length > 1) {
    const choice = (number) => el("option", { value: number, selected: number === review.hand }, `Hand ${number}`);
    return handBox.replaceChildren(...review.hands_with_play.map(choice));
  }
  const played = review.cards.map(({ card }) => card).join(" ");
  openDeal({ ...review, options: optionsFor(review), played, discard: null }, played ? "review" : "play");
});

/** Tricks owed and a full caught change what each seat needs. The board is told so through the quotas. */
function optionsFor({ options, needs }) {
  return needs.every((need) => need >= 0) ? { ...options, quotas: needs.map((need) => need ?? 0) } : options;
}

recordBox.addEventListener("input", () => {
  if (!handBox.length) return;
  handBox.replaceChildren();
  redraw();
});
fileBox.addEventListener(
  "change",
  attempt("record", async () => {
    const [file] = fileBox.files;
    if (!file) return;
    if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large for the board: try teendo review`);
    recordBox.value = decoded(new Uint8Array(await file.arrayBuffer()));
    fileBox.value = "";
    handBox.replaceChildren();
    await loadRecord();
  }),
);

/** Notepad saves UTF-16 or the Windows code page as readily as UTF-8. */
function decoded(bytes) {
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]], { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function recordPanel() {
  return [
    hint("A record is a hand or a match in plain text. Choose its file, or paste it."),
    field("File", fileBox),
    recordBox,
    handBox.length > 0 && field("This record has several hands. Which one?", handBox),
    outcome("record"),
    row(button("Review it", loadRecord, { class: "primary" })),
  ];
}
