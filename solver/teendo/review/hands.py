"""The review of a hand, from a match or from a deal and its cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Unpack

from teendo.core.cards import NO_CARDS, Suit
from teendo.core.checks import whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.players import check_names
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.kitty import after_discard, read_discard, with_kitty
from teendo.deals.notation.parsing import parse_cards, parse_deal
from teendo.deals.position import Position
from teendo.deals.seating import seated
from teendo.game.actions import Verb, moved
from teendo.game.hand_state import HandState
from teendo.game.needs import tricks_needed
from teendo.game.phases.kitty import taker
from teendo.game.standing import Standing
from teendo.game.state import GameState
from teendo.review.call_costs import judge_call, judge_call_and_discard
from teendo.review.card_costs import judge_cards
from teendo.review.hand_review import Review
from teendo.solving.limits import LimitKeywords, Limits, SearchInterrupted, SearchStopped


def review(
    deal: str | Deal,
    trump: str,
    *,
    played: str | Iterable[str] = (),
    discard: str | Iterable[str] = (),
    game: str | Rules | None = None,
    leader: int = 0,
    players: Sequence[str] | None = None,
    cards_only: bool = False,
    **keywords: Unpack[LimitKeywords],
) -> Review:
    """Judge each card `played` in a deal or an ending and, unless `cards_only`, a whole deal's trump and discard.

    With `discard`, the caller swaps those cards for the deal's kitty. Without it, the hands are played as they stand.
    """
    limits, dealt = Limits(**keywords), parse_deal(deal, game)
    rules, put_away = dealt.rules, parse_cards(discard)
    names = check_names(players or dealt.players or None, rules.seats)
    dealt = seated(dealt, names) if players else dealt
    if put_away:
        called_on = with_kitty(dealt)
        hands = after_discard(called_on, rules.caller, read_discard(called_on, rules.caller, put_away))
    else:
        called_on = hands = replace(dealt, kitty=NO_CARDS)
    position = Position.start(hands, trump, leader=leader, played=played)
    whole = dealt.is_whole
    needs = tricks_needed(rules, ()) if whole else (None,) * rules.seats
    standing = Standing.start(rules, players=names).after(position.won) if whole and not position.legal else None
    judged_on = called_on if whole and position.trump != Suit.NO_TRUMP and not cards_only else None
    judged = _judge(position, names, needs, judged_on, None, limits)
    return replace(judged, standing=standing, _source=called_on)


def review_hand(
    state: GameState,
    number: int | None = None,
    *,
    cards_only: bool = False,
    **keywords: Unpack[LimitKeywords],
) -> Review:
    """Do what `review` does for hand `number` of a match; by default, the last that reached its first lead."""
    limits = Limits(**keywords)
    if not isinstance(state, GameState):
        raise InputError(f"review_hand takes a GameState, such as read_record gives, not {quoted(state)}")
    tables = {hand.before.number: (hand.before, hand.table) for hand in state._hands() if hand.table}
    number = number_to_review(state, number)
    before, table = tables[number]
    assert table.position is not None
    result = next((result for result in state.standing.hands if result.number == number), None)
    standing = None
    if result:
        earlier = replace(before, hands=state.standing.hands[: state.standing.hands.index(result)])
        standing = earlier.after(result.tricks, caught=result.caught, owed=result.owed)
    names, needs = before.by_seat(before.players), tricks_needed(table.rules, table.events)
    called_on = None if cards_only else _called_on(table)
    judged = _judge(table.position, names, needs, called_on, table.caught, limits)
    return replace(judged, number=number, standing=standing, _source=state)


def number_to_review(state: GameState, number: int | None) -> int:
    known = state.hands_with_play
    if not known:
        raise InputError("there is nothing to review yet: no hand has a deal, a trump and all that comes before a lead")
    number = known[-1] if number is None else whole_number(number, "the hand's number", 1)
    if number not in known:
        raise InputError(
            f"hand {number} has no cards to review; the first that has is {known[0]}, the last {known[-1]}"
        )
    return number


def _judge(
    position: Position,
    players: tuple[str, ...],
    needs: tuple[int | None, ...],
    called_on: Deal | None,
    caught: int | None,
    limits: Limits,
) -> Review:
    """`called_on` is the hands when trump was named, with the kitty if it could be had, if the call is to be judged."""
    seat, call, discard = taker(position.rules, caught), None, None
    question = position.trump, seat, position.leaders[0], needs[seat], limits
    try:
        start, cards = judge_cards(position, needs, limits)
        if called_on and called_on.kitty:
            put_away = (called_on.hands[seat] | called_on.kitty) - position.deal.hands[seat]
            call, discard = judge_call_and_discard(called_on, *question, put_away, start.guaranteed[seat])
        elif called_on:
            call = judge_call(called_on, *question)
    except (SearchStopped, SearchInterrupted) as stopped:
        # Its bounds are for one position out of many, so they would only mislead.
        raise type(stopped)(f"the review is unfinished: the search {limits.why_stopped}") from None
    return Review(position, players, needs, start=start, cards=cards, call=call, discard=discard, caught=caught)


def _called_on(table: HandState) -> Deal:
    """Return the hands after any exchange and before any pull."""
    deal = table.dealt.deal
    hands = reduce(moved, (event for event in table.events if event.verb in (Verb.GIVE, Verb.REPLY)), deal.hands)
    return replace(deal, hands=hands, kitty=NO_CARDS if table.dealt.settled else deal.kitty)
