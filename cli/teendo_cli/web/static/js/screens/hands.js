// The "My hands" screen: every hand that is kept, to name, open, export, import or delete.

import { jsonIn, openPasted } from "../model/opening.js";
import { blank, withHand } from "../model/places.js";
import { onHand } from "../model/state.js";
import { button, el, hint, narrow, panel, plural, row } from "../parts/elements.js";
import { fileField } from "../parts/pasting.js";
import { noticeOf, waiting } from "../parts/waiting.js";

const KINDS = {
  match: "Match",
  mine: "My cards",
  call: "Call",
  draft: "Unfinished deal",
  deal: "Deal",
  memory: "Half-remembered",
};

export const exportAll = (board) => board.save("teendo-hands.json", board.shelf.exported());

export function handsScreen(board, games) {
  const { shelf, state } = board;
  const hands = shelf.all("hand");
  async function take(ask, text) {
    if (jsonIn(text).teendo_hands) return { notice: `${plural(shelf.import(jsonIn(text)), "hand")} added.` };
    const draft = { ...state, by: "paste", view: "deal", hand: blank(state, "draft", undefined, { text }) };
    return (await openPasted(ask, draft, games))(draft);
  }
  function putBack() {
    shelf.put("hand", state.deleted);
    board.look({ deleted: null });
  }
  const items = hands.map((hand) => item(board, hand));
  const isDeleted = state.deleted && !shelf.get("hand", state.deleted.id);
  return narrow(
    "hands",
    panel(
      "My hands",
      hint("Every hand that you play or enter is kept here, in this browser only."),
      el("ul", { class: "hands" }, items),
    ),
    panel(
      "Keep a copy",
      button("Export all", hands.length > 0 && (() => exportAll(board))),
      hint("The file has your practice too. Importing adds to what is here, and replaces nothing."),
      fileField(board, "Import an export or a record", "import", take),
      waiting(board.attempted("import"), "Reading"),
    ),
    isDeleted && noticeOf(`${titleOf(state.deleted)} is deleted.`, button("Put it back", putBack)),
  );
}

const titleOf = ({ name, kind, game }) => name || [KINDS[kind], game].filter(Boolean).join(", ");

function item(board, hand) {
  const isOpen = board.state.hand?.id === hand.id;
  function rename({ target: { value: name } }) {
    if (isOpen) return board.change(onHand({ name }), "hand's name");
    board.shelf.put("hand", { ...hand, name });
    board.look({});
  }
  function remove() {
    board.look({ deleted: hand, ...(isOpen && { hand: null }) });
    board.shelf.remove("hand", hand.id);
    board.look({});
  }
  const progress = { match: `${plural(hand.done ?? 0, "hand")} played`, mine: `hand ${hand.before + 1}` }[hand.kind];
  const when = new Date(hand.made).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const about = [
    hand.name && titleOf({ ...hand, name: "" }),
    when,
    hand.players.filter(Boolean).join(", "),
    progress ?? hand.deal,
  ];
  return el(
    "li",
    { "data-key": hand.id },
    el("input", { value: hand.name, placeholder: titleOf(hand), maxlength: 80, "aria-label": "Name", oninput: rename }),
    hint(about.filter(Boolean).join(" · ")),
    row(
      button("Open", () => board.look((state) => withHand(state, hand))),
      button("Export", () => board.save("teendo-hand.json", board.shelf.exported([hand]))),
      button("Delete", remove),
    ),
  );
}
