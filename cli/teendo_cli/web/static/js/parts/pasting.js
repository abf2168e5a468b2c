// Entering a deal or a record as text.

import { openPasted, openRecord } from "../model/opening.js";
import { Failure } from "../model/requests.js";
import { button, el, field, hint, row, select } from "./elements.js";
import { waiting } from "./waiting.js";

const EXAMPLE_DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.";
const EXAMPLE_RECORD = `players: Asha, Bala, Chitra\ndeal: ${EXAMPLE_DEAL}\ntrump: clubs\nplayed: AH 9H 7H TH JH 8H`;
const LARGEST_FILE = 1_000_000;

function textBox(board, label, update, attributes) {
  const oninput = (event) => board.change(update(event.target.value), label);
  return el("textarea", {
    "aria-label": label,
    "data-key": label,
    spellcheck: "false",
    autocapitalize: "off",
    oninput,
    ...attributes,
  });
}

export function pastePanel(board, games) {
  const { pasted, pick } = board.state;
  const analyse = () => board.attempt("paste", (ask) => openPasted(ask, board.state, games));
  return [
    textBox(board, "The deal", (text) => ({ pasted: text }), { value: pasted, placeholder: EXAMPLE_DEAL, rows: 4 }),
    hint(
      "Hands in playing order, the dealer last, then any sand or kitty. Put dots between the suits, as above, ",
      "or write card by card with / between hands: K♠ Q♥ / AS QS / AH KH. ",
      pick ? `It is read as ${pick}.` : "The cards tell the game, unless you tap one above.",
    ),
    waiting(board.attempted("paste"), "Reading"),
    row(
      pick && button("Let the cards tell the game", () => board.change({ pick: null })),
      button("Analyse", analyse, { class: "primary" }),
    ),
  ];
}

export function recordPanel(board) {
  const { record } = board.state;
  const withText = (text) => ({ record: { text, hands: [], hand: null } });
  const open = () => board.attempt("record", (ask) => openRecord(ask, board.state.record));
  async function readFile({ target }) {
    const [file] = target.files;
    if (!file) return;
    try {
      board.change(withText(await textOf(file)));
      open();
    } catch (error) {
      board.attempt("record", () =>
        Promise.reject(new Failure("refused", `${file.name} cannot be read: ${error.message}`)),
      );
    }
    target.value = ""; // So that the same file can be chosen again.
  }
  const hands = record.hands.map((number) => [number, `Hand ${number}`]);
  const chooseHand = (number) => board.change({ record: { ...record, hand: Number(number) } });
  return [
    hint("A record is a hand or a match in plain text. Choose its file, or paste it."),
    field("File", el("input", { type: "file", onchange: readFile })),
    textBox(board, "The record", withText, { value: record.text, placeholder: EXAMPLE_RECORD, rows: 7 }),
    hands.length > 0 && field("This record has several hands. Which one?", select(hands, record.hand, chooseHand)),
    waiting(board.attempted("record"), "Reading"),
    row(button("Review it", open, { class: "primary" })),
  ];
}

/** Notepad saves UTF-16 or the Windows code page as readily as UTF-8. */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(`it has over ${LARGEST_FILE.toLocaleString("en")} bytes`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]], { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
