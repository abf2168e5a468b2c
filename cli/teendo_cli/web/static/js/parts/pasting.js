// Entering a deal or a record as text, or from a file.

import { openPasted } from "../model/opening.js";
import { Failure } from "../model/requests.js";
import { onHand } from "../model/state.js";
import { button, el, field, hint, row, select } from "./elements.js";
import { waiting } from "./waiting.js";

const EXAMPLE = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.\ntrump: clubs\nplayed: AH 9H 7H";
const LARGEST_FILE = 10_000_000;

export function pastePanel(board, games, names) {
  const { hand, pick } = board.state;
  const withText = (text) => onHand({ text, numbers: [], number: null });
  const oninput = (event) => board.change(withText(event.target.value), "pasted");
  const typing = { "aria-label": "The hand", spellcheck: "false", autocapitalize: "off", rows: 5, oninput };
  async function load(ask, text) {
    const state = withText(text)(board.state);
    const fresh = hand.text ? onHand({ id: `${hand.id}+${Date.now()}` })(state) : state; // What was pasted is kept.
    return (await openPasted(ask, fresh, games))(fresh);
  }
  const numbers = hand.numbers.map((number) => [number, `Hand ${number}`]);
  const choose = (number) => board.change(onHand({ number: Number(number) }));
  return [
    el("textarea", { ...typing, value: hand.text, placeholder: EXAMPLE }),
    hint(
      "A deal, a chat or a record. Write the hands in playing order, the dealer last, with dots between the suits, ",
      "or card by card with / between hands. x is a small card, and ? one that you do not know. ",
      pick ? `It is read as ${pick} if it can be.` : "The cards tell the game, unless you tap one above.",
    ),
    fileField(board, "Or a file", "paste", load),
    numbers.length > 0 && field("This record has several hands. Which one?", select(numbers, hand.number, choose)),
    waiting(board.attempted("paste"), "Reading", names),
    row(
      button("Lay it out", () => board.attempt("paste", (ask) => openPasted(ask, board.state, games)), {
        class: "primary",
      }),
    ),
  ];
}

/** `take(ask, text)` is the work of the attempt of this `name`. */
export function fileField(board, label, name, take) {
  function onchange({ target }) {
    const [file] = target.files;
    if (file) board.attempt(name, async (ask) => take(ask, await textOf(file)));
    target.value = ""; // So that the same file can be chosen again.
  }
  return field(label, el("input", { type: "file", onchange }));
}

/** Notepad saves UTF-16 or the Windows code page as readily as UTF-8. */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Failure("refused", `${file.name} has over ${LARGEST_FILE / 1e6} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]], { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
