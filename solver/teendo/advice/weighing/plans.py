"""A *plan* is a legal action and the same seat's next steps, if they belong to it. A user may name some."""

from collections.abc import Iterable

from teendo.core.cards import Hand, symbols
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.game.actions import PASS, VERBS, Action, Phase, one_card_each
from teendo.game.refusals import refusal
from teendo.game.view import View

Plan = tuple[Action, ...]

MOST_NAMED = 100
#: Where the plans are a shortlist, the verb that a choice of bare cards stands for.
SHORTLISTED = {Phase.GIVE: "give", Phase.SAND: "discard", Phase.DISCARD: "discard"}
TAKE = Action("take")


def tricks_left(view: View) -> int:
    return view.rules.tricks - len(view.played) // view.rules.seats


def cards_of(plan: Plan) -> Hand:
    return Hand(card for action in plan for card in action.cards)


def gift_plan(view: View, cards: Hand) -> Plan:
    gifts = one_card_each("give", cards)
    return (*gifts, PASS) if len(gifts) < view.debts[0].tricks and PASS in view.legal else gifts


def named_plans(view: View, consider: str | Action | Iterable[str | Action]) -> list[Plan]:
    """Return the plans that a user names, as actions or as bare cards."""
    if isinstance(consider, str | Action):
        consider = [consider]
    if not isinstance(consider, list | tuple | set | frozenset) or len(consider) > MOST_NAMED:
        raise InputError(f"consider must be a choice, or a list of at most {MOST_NAMED}, not {quoted(consider)}")
    return [_plan_of(view, read_choice(view.phase, choice)) for choice in consider]


def read_choice(phase: Phase, choice: object) -> Action:
    """Return the action meant, where the verb may be left out: "S" is a call, and "2C 3C" a discard or a gift."""
    if isinstance(choice, Hand):
        choice = " ".join(choice)
    verb = {Phase.TRUMP: "trump", Phase.CAUGHT: "caught", Phase.RETURN: "return", **SHORTLISTED}.get(phase)
    if verb and isinstance(choice, str) and choice.strip().partition(" ")[0].lower() not in VERBS:
        choice = f"{verb} {choice}"
    return Action.parse(choice)  # type: ignore[arg-type]


def _plan_of(view: View, action: Action) -> Plan:
    if view.phase == Phase.GIVE and action.verb == "give":
        most = view.debts[0].tricks
        if len(action.cards) > most or not action.cards <= view.hand:
            raise IllegalActionError(f"cannot {action}: give at most {most} of {symbols(view.hand)}")
        return gift_plan(view, action.cards)
    if view.phase == Phase.SAND and action.verb == "discard":
        held, count = view.hand | view.sand, view.rules.kitty_size
        if len(action.cards) != count or not action.cards <= held:
            raise IllegalActionError(f"cannot {action}: discard {count} of {symbols(held)}")
        return TAKE, action
    if action not in view.legal:
        raise IllegalActionError(refusal(view, action))
    return (action,)
