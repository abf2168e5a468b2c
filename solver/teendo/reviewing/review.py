"""The review of a hand, from a match or from a deal and its cards."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from teendo.core.cards import Card, Suit
from teendo.core.errors import InputError, of_type, quoted
from teendo.core.marks import named
from teendo.core.rules import OfAGame, Rules
from teendo.deals.deal import Deal
from teendo.deals.position import Position, no_discard, with_kitty
from teendo.game.actions import Phase
from teendo.game.phases.kitty import taker
from teendo.game.standing import Standing
from teendo.game.state import GameState
from teendo.reviewing.costs import Verdict, explain, judge_call, judge_call_and_discard, judge_cards, punishing_cards
from teendo.solving.asking import Asking, Told, every_card, given_hand, trump_of
from teendo.solving.limits import LimitKeywords, Limits
from teendo.solving.results import Result
from teendo.told.fillings import Fillings
from teendo.told.hand import ToldHand
from teendo.told.reading import tell
from teendo.told.replay import Replay

if TYPE_CHECKING:
    from teendo.reviewing.decisions import Decision


@dataclass(frozen=True, repr=False)
class Review(OfAGame):
    """A hand, or as much of it as was played. Every tuple that has an entry for each player is by seat."""

    position: Position  #: After the last card played.
    players: tuple[str, ...]
    #: What each seat had to win: its quota, changed by tricks owed or a full caught. None if it has no such aim.
    needs: tuple[int | None, ...]
    start: Result  #: At the first lead.
    cards: tuple[Verdict, ...]
    call: Verdict | None = None
    discard: Verdict | None = None
    caught: int | None = None  #: The seat that went full caught.
    number: int = 1  #: Of the hand in its match.
    standing: Standing | None = None  #: The match after this hand, if the hand is whole and finished.
    _told: ToldHand | None = field(default=None, compare=False)  #: It says who saw what.

    @property
    def rules(self) -> Rules:
        return self.position.rules

    def explain(self, verdict: Verdict) -> str:
        """Return one of this review's verdicts in plain words."""
        return explain(verdict, self.players, self.needs)

    @cached_property
    def mistakes(self) -> tuple["Decision", ...]:
        """The choices that were wrong on what their players knew, the worst first, as `judge` finds them.

        They are worked out when first read.
        """
        from teendo.reviewing.judgement import judge  # It loads the advice.

        return judge(self).mistakes

    def punishment(self, verdict: Verdict, **keywords: Unpack[LimitKeywords]) -> tuple[Card, ...]:
        """Return the few cards that follow one which lost a sure trick, if the others make the most of it."""
        limits, end = Limits(**keywords), self.position
        if verdict not in self.cards:
            raise InputError(f"punishment takes one of this review's cards, not {quoted(verdict)}")
        if not verdict.cost:
            return ()
        played = end.played[: self.cards.index(verdict) + 1]
        after = Position.start(end.deal, end.trump, leader=end.leaders[0], played=played)
        return punishing_cards(after, verdict.seat, verdict.after, limits)

    def __repr__(self) -> str:
        costly = sum(verdict.cost > 0 for verdict in self.cards)
        return f"<Review of {self.game}: {len(self.cards)} cards, of which {costly} cost tricks>"


def review(deal: Told, trump: str | None = None, *, cards_only: bool = False, **asking: Unpack[Asking]) -> Review:
    """Solve each card played in a hand or an ending and, unless `cards_only`, a whole hand's trump and discard.

    `deal` is anything that `tell` takes, with every card known. Of a match it is the last hand that reached its lead.
    """
    told, limits = given_hand(deal, trump, asking)
    told = told.hand()
    rules, needs, hand = told.rules, told.needs, every_card(told, limits)
    position = hand.position(trump_of(told), told.leader)
    if position.deal.kitty:
        raise no_discard(rules, rules.caller)
    called_on, caught, standing = None, None, told._result
    if position.deal.is_whole:
        with limits.heeded():
            replay = Replay(told if isinstance(told._cards, Deal) else Fillings(told).worked_out() or told)
        replay.go_on()
        called_on, caught = _called_on(replay, position.deal), replay.table.caught
        if not (standing or position.legal):
            standing = told._before_it().after(position.won, caught=caught, owed=replay.table.owed, contract=told.trump)
    seat, call, put_away = taker(rules, caught), None, None
    question = position.trump, seat, told.leader, needs[seat], limits
    with limits._of_many(lambda why: f"the review is unfinished: {why}"):
        start, cards = judge_cards(position, needs, limits)
        if called_on and not cards_only and told.trump in rules.contracts and told.trump != Suit.MISERE:
            if gone := called_on.kitty and (called_on.hands[seat] | called_on.kitty) - position.deal.hands[seat]:
                call, put_away = judge_call_and_discard(called_on, *question, gone, start.guaranteed[seat])
            elif not rules.calls_first:
                call = judge_call(called_on, *question)
    return Review(position, told._names, needs, start, cards, call, put_away, caught, told.number, standing, told)


def review_hand(
    state: GameState, number: int | None = None, *, cards_only: bool = False, **keywords: Unpack[LimitKeywords]
) -> Review:
    """Do what `review` does for hand `number` of a match; by default, the last that reached its first lead."""
    of_type(state, GameState, "review_hand takes a GameState, such as read_record gives")
    return review(tell(state).hand(number), cards_only=cards_only, **keywords)


def _called_on(replay: Replay, played: Deal) -> Deal:
    """Return the hands when trump was named, with the kitty. If those are not known, the hands that were played."""
    calls = (number for number, moment in enumerate(replay.moments) if moment.table.phase == Phase.TRUMP)
    hands = replay.table_at(next(calls)).hands
    if replay.rules.calls_first:  # Only the discard is judged, on the hands after the exchange.
        kitty, table = named(replay.told._kitty), replay.table_at(len(replay.moments) - 1)
        hands = tuple(hand - kitty for hand in table.hands)
    if [len(hand) for hand in hands] != [len(hand) for hand in played.hands]:
        return played
    return with_kitty(replace(played, hands=hands)) if replay.rules.kitty_size else replace(played, hands=hands)
