"""From what a player types to an action."""

import sys
from contextlib import suppress

import teendo
from teendo import Action, Phase
from teendo_cli.text.terminal import safe

LONGEST_LINE = 1_000
_YES = {Phase.REDEAL: "redeal", Phase.OWE: "owe", Phase.SAND: "take", Phase.PULL: "pull"}


def read_line(prompt: str) -> str:
    """Return the next line, with its spaces tidied. Raise EOFError if there is none."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives input() the arrow keys.
        line = input(prompt)
    else:
        line = sys.stdin.readline(LONGEST_LINE + 1)
        if not line:
            raise EOFError
        if len(line) > LONGEST_LINE:
            raise teendo.InputError(f"a line of input may have at most {LONGEST_LINE:,} characters")
        print(prompt + safe(line.strip()))
    return " ".join(line.split())


def action_from(text: str, view: teendo.View) -> Action:
    """Return the action meant, legal or not. The verb may be left out, and so may a suit that is not in doubt."""
    word = text.lower()
    if word in ("n", "no") and Action("pass") in view.legal:
        return Action("pass")
    if word in ("y", "yes") and view.phase in _YES:
        return Action(_YES[view.phase])
    if not text and len(view.legal) == 1:
        return view.legal[0]
    rank = word.upper().replace("10", "T")
    of_rank = [action for action in view.legal if len(action.cards) == 1 and action.card[0] == rank]
    if len(of_rank) > 1:
        raise teendo.InputError(f"which one: {' or '.join(action.card.symbol for action in of_rank)}?")
    if of_rank:
        return of_rank[0]

    verb = view.legal[0].verb
    with suppress(teendo.InputError):
        return Action.parse(f"{verb} {text}" if text else text)
    with suppress(teendo.InputError):
        if (action := Action.parse(text)).verb != "play" or verb == "play":
            return action
    opening = f"{text[:40]!r} is not a move here. " if text else ""
    raise teendo.InputError(f"{opening}Answer the question, or type help. Cards are typed like AS, 10h or 7d.")
