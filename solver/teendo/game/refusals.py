"""Why an action is not allowed. Worded from the player's view, so a refusal gives no hidden card away."""

from teendo.core.cards import symbols
from teendo.game.actions import Action, Phase
from teendo.game.phases.play import playable
from teendo.game.view import View


def refusal(view: View, action: Action) -> str:
    if view.phase == Phase.OVER:
        return "the match is over"
    reason = _reason(view, action)
    return f"{cannot(view, action)}{f': {reason}' if reason else ' now'}. Legal: {choices(view)}"


def cannot(view: View, action: Action) -> str:
    where = f"trick {len(view.leaders)}: " if view.phase == Phase.PLAY else ""
    who = f"{view.players[view.seat]} (seat {view.seat})"
    return f"{where}{who} cannot {action.verb} {action.subject}".strip()


def _reason(view: View, action: Action) -> str | None:
    if action.verb == "pass" and view.phase == Phase.GIVE:
        return "with must_give, a card is given for every trick up"
    if action.verb != view.phase or not action.cards:
        return None
    wanted = view.rules.kitty_size if view.phase == Phase.DISCARD else 1
    if len(action.cards) != wanted:
        return f"it takes {wanted} card{'s' if wanted > 1 else ''}, not {len(action.cards)}"
    missing = action.cards - playable(view)
    if missing:
        card = next(iter(missing))
        if card in view.played:
            return f"it was played in trick {view.played.index(card) // view.rules.seats + 1}"
        return f"{card.symbol} is not in their hand{' or face up before them' if view.face_up else ''}"
    if view.phase == Phase.PLAY:
        return f"that is a revoke, as they can follow {view.ranking.suit_of(view.trick[0]).word}"
    if action.cards == view.events[-1].cards:
        return "that is the card just pulled"
    return f"a puller must keep {view.rules.keep_in_suit} of the suit returned"


def choices(view: View) -> str:
    if view.phase == Phase.DISCARD:
        return f"discard {view.rules.kitty_size} of {symbols(view.hand)}"
    cards = [action.card for action in view.legal if action.cards]
    others = [str(action) for action in view.legal if not action.cards]
    if cards:
        others.insert(0, f"{view.phase} {'one of ' if len(cards) > 1 else ''}{symbols(cards)}")
    return ", ".join(others)
