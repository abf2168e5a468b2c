"""The choices worth comparing. A *plan* is a legal action and the same seat's next steps, if they belong to it."""

from collections.abc import Iterable

from teendo.advice.weighing import rules_of_thumb
from teendo.advice.weighing.rehearsal import gifts_made
from teendo.core.budgets import budget
from teendo.core.cards import SUITS, Hand, symbols
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.core.tricks import lowest_first
from teendo.game.actions import PASS, VERBS, Action, Phase, one_card_each
from teendo.game.refusals import refusal
from teendo.game.view import View

Plan = tuple[Action, ...]

MOST_NAMED = 100
#: Where the plans are a shortlist, the verb that a choice of bare cards stands for.
SHORTLISTED = {Phase.GIVE: "give", Phase.SAND: "discard", Phase.DISCARD: "discard"}
_TAKE = Action("take")


def plans_for(view: View) -> list[Plan]:
    """Return the plans in the order of the rules of thumb, which settles a dead heat."""
    rules, hand, most = view.rules, view.hand.bits, budget(view.rules).shortlist
    if view.phase == Phase.GIVE:
        gifts = rules_of_thumb.gifts(hand, sum(gifts_made(view)), view.debts[0].tricks, rules)[:most]
        plans = [one_card_each("give", Hand.from_bits(cards)) for cards in gifts]
        return plans if rules.must_give else [*plans, (PASS,)]
    if view.phase in (Phase.SAND, Phase.DISCARD):
        assert view.trump is not None
        sand = view.sand.bits if view.phase == Phase.SAND else 0
        shortlist = rules_of_thumb.discards(hand | sand, rules, view.trump)[:most]
        discards = [Action("discard", Hand.from_bits(cards)) for cards in shortlist if cards != sand]
        return [*((_TAKE, discard) for discard in discards), (PASS,)] if sand else [(each,) for each in discards]
    if view.phase in (Phase.PLAY, Phase.RETURN):
        by_card = {action.cards.bits: action for action in view.legal}
        return [(by_card[card.bit],) for card in lowest_first(Hand.from_bits(sum(by_card)), view.ranking)]
    order = [*rules_of_thumb.trumps(hand, rules, SUITS), None]
    return [(action,) for action in sorted(view.legal, key=lambda a: (a != PASS, order.index(a.suit)))]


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
        gifts = one_card_each("give", action.cards)
        # Gifts that must still be made are left to the rule of thumb.
        return (*gifts, PASS) if len(gifts) < most and PASS in view.legal else gifts
    if view.phase == Phase.SAND and action.verb == "discard":
        held, count = view.hand | view.sand, view.rules.kitty_size
        if len(action.cards) != count or not action.cards <= held:
            raise IllegalActionError(f"cannot {action}: discard {count} of {symbols(held)}")
        return _TAKE, action
    if action not in view.legal:
        raise IllegalActionError(refusal(view, action))
    return (action,)
