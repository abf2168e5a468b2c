"""A view from its own fields, when they come from another program and none can be trusted."""

from collections.abc import Mapping, Sequence
from typing import Any

from teendo.advice.knowledge.checks import check_cards, check_view
from teendo.advice.knowledge.events import check_other_seat
from teendo.core.cards import Card, Hand, Suit
from teendo.core.checks import whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.players import check_names
from teendo.core.rules import Rules
from teendo.game.actions import Event, Phase, Verb
from teendo.game.phases import phases_of
from teendo.game.phases.calling import SECOND_PACKET
from teendo.game.standing import Debt
from teendo.game.view import View

Cards = Sequence[Card]
#: The phase without which a game has no such event.
_PHASE_OF = {Verb.REPLY: Phase.GIVE, Verb.SHOW: Phase.GIVE, Verb.DEFER: Phase.TRUMP, Verb.TAKE: Phase.DISCARD}


def given_view(
    rules: Rules,
    *,
    seat: int,
    phase: str,
    to_act: int | None,
    hand: Cards,
    trump: Suit | None,
    leader: int,
    played: Cards,
    events: Sequence[Mapping[str, Any]],
    sand: Cards,
    face_up: Sequence[Cards],
    covering: Sequence[Cards],
    debts: Sequence[Mapping[str, Any]],
    score: Sequence[int],
    players: Sequence[str] | None,
) -> View:
    """Return the view of a seat that has something to decide."""
    if phase in (Phase.DEAL, Phase.OVER):
        raise InputError("no hand is being played, so there is nothing to decide")
    if phase not in phases_of(rules):
        raise InputError(f"the phases of {rules!r} are {', '.join(phases_of(rules))}, not {quoted(phase)}")
    seat = rules.check_seat(seat)
    if to_act is not None and rules.check_seat(to_act, "to_act") != seat:
        raise InputError(f"seat {seat} has nothing to decide: it is seat {to_act}'s turn")
    check_cards(played, rules, "played")
    if len(played) >= rules.seats * rules.tricks:
        raise InputError(f"all {rules.tricks} tricks have been played")
    if len(sand) not in (0, rules.kitty_size if rules.kitty_face_up else 0):
        raise InputError(f"{rules} has no sand of {len(sand)} cards")
    on_table = rules.seats if rules.piles and phase == Phase.PLAY else 0
    if len(face_up) != on_table or len(covering) != on_table:
        raise InputError(f"face_up and covering must each have {on_table} lists at '{phase}' in {rules}")
    view = View(
        rules=rules,
        seat=seat,
        phase=Phase(phase),
        to_act=seat,
        hand=_hand(hand, rules, "in the hand"),
        trump=trump,
        leader=rules.check_seat(leader, "leader"),
        played=tuple(played),
        events=tuple(_event(rules, seat, number, **event) for number, event in enumerate(events, start=1)),
        sand=_hand(sand, rules, "in the sand"),
        face_up=tuple(_hand(cards, rules, "face up") for cards in face_up),
        covering=tuple(_hand(cards, rules, "on a pile") for cards in covering),
        debts=tuple(_debt(rules, **debt) for debt in debts),
        score=tuple(score),
        players=check_names(players, rules.seats),
    )
    check_cards([*played, *hand, *(card for cards in face_up for card in cards)], rules, "in the view")
    _check_debts(view)
    check_view(view)
    return view


def _hand(cards: Cards, rules: Rules, where: str) -> Hand:
    check_cards(cards, rules, where)
    return Hand(cards)


def _event(
    rules: Rules,
    viewer: int,
    number: int,
    verb: str,
    seat: int,
    other: int | None,
    cards: Cards,
    count: int,
    suit: Suit | None,
) -> Event:
    try:
        if verb not in list(Verb) or _PHASE_OF.get(Verb(verb), verb) not in phases_of(rules):
            raise InputError(f"nobody can {quoted(verb)} in {rules!r}")
        pair = rules.check_seat(seat), None if other is None else rules.check_seat(other, "other")
        check_other_seat(Verb(verb), seat, other)
        if (verb in (Verb.TRUMP, Verb.CAUGHT)) != (suit is not None):
            raise InputError("only trump and caught have a suit, and they always do")
        count = whole_number(count or len(cards), "count", *_counts(rules, Verb(verb)))
        is_seen = verb in (Verb.DEFER, Verb.REDEAL) or (other is not None and viewer in pair)
        if len(cards) != count and (cards or is_seen):
            raise InputError(f"its count is {count}, so it must name that many cards")
        return Event(Verb(verb), *pair, _hand(cards, rules, "in it"), count, suit)
    except InputError as error:
        raise InputError(f"event {number}: {error}") from None


def _counts(rules: Rules, verb: Verb) -> tuple[int, int]:
    """Return the fewest and the most cards that an event can have."""
    exact = {Verb.PULL: 1, Verb.RETURN: 1, Verb.DEFER: SECOND_PACKET}
    exact |= {Verb.TAKE: rules.kitty_size, Verb.DISCARD: rules.kitty_size}
    if verb in (Verb.GIVE, Verb.REPLY, Verb.SHOW, Verb.REDEAL):
        return 1, rules.tricks
    return exact.get(verb, 0), exact.get(verb, 0)


def _debt(rules: Rules, debtor: int, creditor: int, tricks: int) -> Debt:
    if rules.check_seat(debtor, "debtor") == rules.check_seat(creditor, "creditor"):
        raise InputError("a debt is between two different seats")
    return Debt(debtor, creditor, whole_number(tricks, "a debt's tricks", 1, rules.tricks))


def _check_debts(view: View) -> None:
    if len(view.debts) >= view.rules.seats:
        raise InputError(f"a hand of {view.rules} has fewer than {view.rules.seats} debts")
    if view.phase not in (Phase.GIVE, Phase.OWE, Phase.PULL, Phase.RETURN):
        return
    role = "debtor" if view.phase == Phase.OWE else "creditor"
    if not view.debts or getattr(view.debts[0], role) != view.seat:
        raise InputError(f"at '{view.phase}', seat {view.seat} must be the {role} in the first of the debts")
    if view.phase == Phase.RETURN and [(e.verb, e.seat) for e in view.events[-1:]] != [(Verb.PULL, view.seat)]:
        raise InputError(f"at 'return', the last event must be seat {view.seat}'s pull")
