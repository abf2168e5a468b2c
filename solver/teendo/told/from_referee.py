"""The told hand in what the referee gives: a match, or one seat's view."""

from dataclasses import replace
from functools import partial
from itertools import chain

from teendo.core.cards import NO_CARDS
from teendo.core.errors import InputError, at, of_type, quoted, whole_number
from teendo.core.marks import UNKNOWN, WrittenHand, marks_of
from teendo.core.players import check_names
from teendo.game.actions import Event, Phase, Verb, cards_moved, happened
from teendo.game.phases import phases_of
from teendo.game.phases.kitty import taker
from teendo.game.standing import Standing, one_trick_less, read_spent
from teendo.game.state import GameState
from teendo.game.view import View
from teendo.told.events import MOST_EVENTS, debts_shown
from teendo.told.hand import UNKNOWN_HAND, Step, ToldHand, on_the_table, plays_of
from teendo.told.reading import check_marks


def told_by(source: object) -> ToldHand:
    if isinstance(told := getattr(source, "_told", None), ToldHand):  # A half-remembered record, or a review.
        return told
    if isinstance(source, View):
        return _in_view(source)
    state = of_type(source, GameState, "a deal must be text, a list of hands or an object of hands by player")
    told, later = _in_match(state, None), None if state.deal else state
    return replace(told, hands_with_play=state.hands_with_play, _match=partial(_in_match, state), _later=later)


def about_to_be_dealt(before: Standing, told: ToldHand | None = None) -> ToldHand:
    """Return a hand, by default one of unknown cards, as the next of a match."""
    rules, score = before.rules, before.by_seat(before.score)
    told = told or ToldHand(rules, rules.tricks, (UNKNOWN_HAND,) * rules.seats, players=before.names)
    told = replace(told, number=before.number, _debts=before.debts, spent=before.spent_by_caller)
    return replace(told, _in_full=True, _standing=before, _score=score)


def _in_match(state: GameState, number: int | None) -> ToldHand:
    if (place := state._place_of(number)) is None:
        return about_to_be_dealt(state.standing)
    before, table = state._hands()[place].before, state._hands()[place].table
    assert table is not None
    dealt, caller, results = table.dealt, state.rules.caller, state.standing.hands
    before = replace(before, hands=tuple(result for result in results if result.number < before.number))
    result = next((result for result in results if result.number == before.number and table.position), None)
    deal = replace(dealt.deal, kitty=NO_CARDS) if dealt.settled else dealt.deal
    after = before.after(result.tricks, caught=table.caught, owed=table.owed, contract=table.trump) if result else None
    return replace(
        about_to_be_dealt(before),
        _cards=deal,
        _kitty=marks_of(deal.kitty),
        trump=table.trump,
        leader=table.position.leaders[0] if table.position else 0,
        _first=marks_of(dealt.first[caller] if dealt.first[caller] != deal.hands[caller] else ()),
        _steps=tuple(Step(one.verb, marks_of(one.cards), suit=one.suit) for one in table.actions if one.verb != "play"),
        _plays=plays_of(marks_of(table.position.played if table.position else ())),
        _as_dealt=not dealt.settled,
        _settled=dealt.settled,
        _key=dealt.key,
        _result=after,
    )


def _in_view(view: View) -> ToldHand:
    """A view may come from another program, so none of it is trusted."""
    rules, seat, phase = view.rules, view.rules.check_seat(view.seat), view.phase
    if phase in (Phase.DEAL, Phase.OVER):
        raise InputError("no hand is being played, so there is nothing to decide")
    if phase not in phases_of(rules):
        raise InputError(f"the phases of {rules!r} are {', '.join(phases_of(rules))}, not {quoted(phase)}")
    on_table = rules.seats if rules.piles and phase == Phase.PLAY else 0
    if len(view.face_up) != on_table or len(view.covering) != on_table:
        raise InputError(f"face_up and covering must each have {on_table} lists at '{phase}' in {rules}")
    if len(view.sand) not in (0, rules.kitty_size if rules.kitty_face_up else 0):
        raise InputError(f"{rules} has no sand of {len(view.sand)} cards")
    if (view.trump is None) != (phase in phases_of(rules)[: phases_of(rules).index(Phase.TRUMP) + 1]):
        raise InputError(f"trump is not named yet at '{phase}'" if view.trump else "say which suit is trump")
    check_marks(marks_of(chain(view.played, view.hand, *view.face_up)), rules, "in the view")
    check_marks(marks_of(chain(view.sand, *view.covering)), rules, "on the table")
    steps = [step for place, event in enumerate(view.events, 1) for step in _steps_of(event, view, f"event {place}")]
    if view.sand and phase == Phase.PLAY and not happened(view.events, Verb.TAKE):
        steps.append(Step("pass", seat=taker(rules, view.caught)))
    for debtor, creditor, tricks in (debts := view.debts):
        rules.check_seat(debtor, "debtor")
        rules.check_seat(creditor, "creditor")
        whole_number(tricks, "a debt's tricks", 1, rules.tricks)
    if len(debts) >= rules.seats or any(debt.debtor == debt.creditor for debt in debts):
        raise InputError(f"a debt is between two different seats, and a hand has fewer than {rules.seats}")
    told = ToldHand(
        rules,
        rules.tricks,
        (WrittenHand("", marks_of(view.hand)),),
        marks_of(view.sand or cards_moved(view.events, Verb.TAKE, seat)),
        players=check_names(view.players or None, rules.seats),
        trump=view.trump,
        leader=rules.check_seat(view.leader, "leader"),
        _debts=debts_shown(steps, one_trick_less(debts) if phase == Phase.RETURN and debts else debts),
        spent=read_spent(view.spent, rules),
        _steps=tuple(steps),
        _plays=plays_of(marks_of(view.played)),
        _face_up=on_the_table(view.face_up, view.covering),
        _phase=phase if rules.check_seat(view.to_act, "to_act") == seat else None,
        _as_dealt=False,
        _score=tuple(whole_number(points, "a score", -(2**63)) for points in view.score),
    )
    return told._seated(seat)


def _steps_of(event: Event, view: View, where: str) -> list[Step]:
    rules, verb = view.rules, event.verb
    with at(where):
        if verb not in list(Verb):
            raise InputError(f"nobody can {quoted(verb)} in {rules!r}")
        seat = rules.check_seat(event.seat)
        other = None if event.other is None else rules.check_seat(event.other, "other")
        if (verb in (Verb.TRUMP, Verb.CAUGHT)) != (event.suit is not None):
            raise InputError("only trump and caught have a suit, and they always do")
        count = whole_number(event.count or len(event.cards), "count", 0, MOST_EVENTS)
        is_seen = event.cards or verb == Verb.DEFER or (other is not None and view.seat in (seat, other))
        if is_seen and len(event.cards) != count:
            raise InputError(f"its count is {count}, so it must name that many cards")
        check_marks(marks_of(event.cards), rules, "in it")
    step = Step(verb, marks_of(event.cards) or (UNKNOWN,) * count, seat, other, event.suit, where)
    if verb == Verb.TAKE:
        return [step._replace(marks=())] * rules.may_leave_kitty
    if verb == Verb.DISCARD and not event.cards:
        return []  # It goes without saying.
    return [step._replace(marks=(mark,)) for mark in step.marks] if verb == Verb.GIVE else [step]
