"""The review of a hand, from a match or from a deal and its cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from teendo.core.cards import NO_CARDS, Suit
from teendo.core.checks import check_progress, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.players import check_names
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.kitty import after_discard, read_discard, with_kitty
from teendo.deals.notation.parsing import parse_cards, parse_deal
from teendo.deals.position import Position
from teendo.game.hand_state import HandState
from teendo.game.needs import tricks_needed
from teendo.game.standing import Standing
from teendo.game.state import GameState
from teendo.review.call_costs import judge_call, judge_call_and_discard
from teendo.review.card_costs import judge_cards
from teendo.review.verdicts import Review, Verdict
from teendo.solving.guarantee_results import Result
from teendo.solving.limits import Limits, Progress, SearchInterrupted, SearchStopped, Stop


class _Played(NamedTuple):
    """What there is to judge."""

    position: Position
    players: tuple[str, ...]
    needs: tuple[int | None, ...]
    called_on: Deal | None  #: The hands when trump was named, with the kitty if it could be had.
    caught: int | None
    number: int
    standing: Standing | None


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
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """Judge each card `played` in a deal or an ending and, unless `cards_only`, a whole deal's trump and discard.

    With `discard`, the caller swaps those cards for the deal's kitty. Without it, the hands are played as they stand.
    """
    limits, dealt = Limits(time_limit, stop, threads, table_mb), parse_deal(deal, game)
    rules, put_away = dealt.rules, parse_cards(discard)
    if put_away:
        called_on = with_kitty(dealt)
        hands = after_discard(called_on, rules.caller, read_discard(called_on, rules.caller, put_away))
    else:
        called_on = hands = replace(dealt, kitty=NO_CARDS)
    position = Position.start(hands, trump, leader=leader, played=played)
    names = check_names(players or dealt.players or None, rules.seats)
    whole = dealt.is_whole
    hand = _Played(
        position,
        names,
        needs=rules.quotas if whole else (None,) * rules.seats,
        called_on=called_on if whole and position.trump != Suit.NO_TRUMP else None,
        caught=None,
        number=1,
        standing=Standing.start(rules, players=names).after(position.won) if whole and not position.legal else None,
    )
    return _judge(hand, cards_only, limits, progress)


def review_hand(
    state: GameState,
    number: int | None = None,
    *,
    cards_only: bool = False,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """Do what `review` does for hand `number` of a match; by default, the last that reached its first lead."""
    limits = Limits(time_limit, stop, threads, table_mb)
    if not isinstance(state, GameState):
        raise InputError(f"review_hand takes a GameState, such as read_record gives, not {quoted(state)}")
    tables = {hand.before.number: (hand.before, hand.table) for hand in state._hands() if hand.table}
    known = state.hands_with_play
    if not known:
        raise InputError("there is nothing to review yet: no hand has a deal, a trump and all that comes before a lead")
    number = known[-1] if number is None else whole_number(number, "the hand's number", 1)
    if number not in known:
        raise InputError(
            f"hand {number} has no cards to review; the first that has is {known[0]}, the last {known[-1]}"
        )
    before, table = tables[number]
    assert table.position is not None
    result = next((result for result in state.standing.hands if result.number == number), None)
    standing = None
    if result:
        earlier = replace(before, hands=state.standing.hands[: state.standing.hands.index(result)])
        standing = earlier.after(result.tricks, caught=result.caught, owed=result.owed)
    hand = _Played(
        table.position,
        before.by_seat(before.players),
        needs=tricks_needed(table.rules, table.events),
        called_on=_called_on(table),
        caught=table.caught,
        number=number,
        standing=standing,
    )
    return _judge(hand, cards_only, limits, progress)


def _judge(hand: _Played, cards_only: bool, limits: Limits, progress: Progress | None) -> Review:
    check_progress(progress)
    position = hand.position
    try:
        start, cards = judge_cards(position, hand.needs, limits, progress)
        call, discard = (None, None) if cards_only else _judge_choices(hand, start, limits)
    except (SearchStopped, SearchInterrupted) as stopped:
        # Its bounds are for one position out of many, so they would only mislead.
        raise type(stopped)(f"the review is unfinished: {str(stopped).partition(';')[0]}") from None
    return Review(
        position, hand.players, hand.needs, start, cards, call, discard, hand.caught, hand.number, hand.standing
    )


def _judge_choices(hand: _Played, start: Result, limits: Limits) -> tuple[Verdict | None, Verdict | None]:
    deal, position = hand.called_on, hand.position
    if deal is None:
        return None, None
    seat = deal.rules.caller if hand.caught is None else hand.caught
    question = deal, position.trump, seat, position.leaders[0], hand.needs[seat], limits
    if not deal.kitty:
        return judge_call(*question), None
    put_away = (deal.hands[seat] | deal.kitty) - position.deal.hands[seat]
    return judge_call_and_discard(*question, put_away, start.guaranteed[seat])


def _called_on(table: HandState) -> Deal:
    """Return the hands after any exchange and before any pull."""
    deal = table.dealt.deal
    hands = list(deal.hands)
    for event in table.events:
        if event.verb in ("give", "reply") and event.other is not None:
            hands[event.seat] -= event.cards
            hands[event.other] |= event.cards
    return replace(deal, hands=tuple(hands), kitty=NO_CARDS if table.dealt.settled else deal.kitty)
