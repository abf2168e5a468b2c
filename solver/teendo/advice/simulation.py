"""What-ifs: how the tricks fall over all the deals that fit what is known."""

import itertools
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, product
from math import inf
from operator import add
from typing import Unpack

from teendo._playouts import SEATING_COUNT
from teendo.advice.advise import MOST_SAMPLES
from teendo.advice.policy import FastHand, fast_hand, move_of
from teendo.advice.race import plain_estimate
from teendo.core.cards import NO_CARDS, SUIT_NUMBER, Hand, Suit
from teendo.core.effort import Effort, budget
from teendo.core.errors import InputError, whole_number
from teendo.core.marks import all_named, named
from teendo.core.rules import OfAGame, Rules
from teendo.deals.conditions import Conditions, Where, read_where
from teendo.deals.deal import Deal
from teendo.deals.dealing import chance, fresh_seed, shuffled
from teendo.deals.position import Position
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.asking import Asking, Told, given_hand
from teendo.solving.engine import BySeat, Ending, search
from teendo.solving.limits import Limits
from teendo.told.fillings import Fillings
from teendo.told.hand import OpenHand


@dataclass(frozen=True)
class Distribution:
    """Each seat's tricks in the whole hand, over many deals. Every tuple is by seat."""

    chances: tuple[tuple[float, ...], ...]  #: Of no tricks, of one, and so on up to all of them.
    tricks: tuple[float, ...]  #: The mean.
    margins: tuple[float, ...]  #: How far the mean may be off, with 95% confidence.
    makes_quota: tuple[float, ...]
    samples: int


def distribution(rules: Rules, trump: Suit, deals: Sequence[Sequence[BySeat]], exhaustive: bool) -> Distribution:
    """Each of the `deals` is the tricks by seat, every time that it was played."""
    seats, count = list(zip(*chain(*deals), strict=True)), sum(map(len, deals))
    return Distribution(
        chances=tuple(tuple(own.count(tricks) / count for tricks in range(rules.tricks + 1)) for own in seats),
        tricks=tuple(sum(own) / count for own in seats),
        margins=tuple(0.0 if exhaustive else min(plain_estimate(own).margin, rules.tricks) for own in seats),
        makes_quota=tuple(
            sum(trump.sign * (tricks - quota) >= 0 for tricks in own) / count
            for own, quota in zip(seats, rules.quotas_in(trump), strict=True)
        ),
        samples=len(deals),
    )


@dataclass(frozen=True)
class Outcome:
    """What follows one trump, or one card under that trump."""

    trump: Suit
    lead: Hand  #: The next card, and any that do the same job. Empty if its player chooses freely.
    real: Distribution  #: The tricks taken when teendo's own players sit in every seat, each seeing only that hand.
    open: Distribution | None  #: The tricks guaranteed with all cards open. None if time allowed no deal.


@dataclass(frozen=True, repr=False)
class Simulation(OfAGame):
    rules: Rules
    deal: str  #: What was known, in standard spelling.
    players: tuple[str, ...]  #: The labels before the hands, if each had one.
    conditions: tuple[str, ...]  #: Those of `where`, in words.
    to_play: int | None  #: Whose cards the outcomes are for, if they go by lead.
    #: One for each suit as trump. Or, with a trump given, one for it and then one for each lead, the best first.
    outcomes: tuple[Outcome, ...]
    seed: int  #: Ask again with it for the same answer.
    exhaustive: bool  #: Every deal that fits was played.
    timed_out: bool
    notes: tuple[str, ...]  #: What a player should be told along with the figures, in sentences.

    def __repr__(self) -> str:
        rows = (
            f"{' '.join(outcome.lead) or outcome.trump}: {' '.join(f'{own:.1f}' for own in outcome.real.tricks)}"
            for outcome in self.outcomes
        )
        return f"<Simulation of {self.game}, tricks by seat after {', '.join(rows)}>"


# One deal of a simulation, played out by the policy or solved with open cards.


Played = list[list[BySeat]]


class Trials:
    """Each method returns the tricks by seat: for each trump, with a free choice and then after each of `leads`."""

    def __init__(self, fillings: Fillings, trumps: Sequence[Suit], example: OpenHand, call: Suit | None) -> None:
        rules, told = fillings.rules, fillings.told
        self._rules, self._leader, self._trumps = rules, told.leader, trumps
        self._blank = _at_the_call(rules, NO_CARDS)
        self.discards, self._as_a_person = fillings.awaits_discard, fillings.awaits_discard and call is not None
        hand = self._at_the_table(example, trumps[0])
        self.to_play = hand.now[1]
        by_lead = len(trumps) == 1 and len(told.played) < rules.seats * rules.tricks and self._choice_is_known(fillings)
        self.leads = hand.equal_cards() if by_lead else []  #: Each is a word of equal cards.

    def _choice_is_known(self, fillings: Fillings) -> bool:
        """Tell whether the seat to play has the same cards to choose from in every deal."""
        if not all_named(fillings.told._played) or (self.discards and self.to_play == self._rules.caller):
            return False
        held = fillings.replay.hands_now[self.to_play] if fillings.replay else NO_CARDS
        tops = named(top for top, _ in fillings.told._hands[self.to_play].piles)
        return len(held | tops) == self._rules.tricks - self._rules.piles or fillings.total == 1

    def _at_the_first_lead(self, deal: Deal, trump: Suit) -> FastHand:
        held = [hand.bits for hand in deal.hands]
        hand = self._blank.dealt(held, self._rules.pack.bits & ~sum(held))
        piles = [(top.bit, under.bit) for own in deal.piles for top, under in own]
        luck = chance(deal) % 2**64 if self._as_a_person else 0
        hand.start_play(SUIT_NUMBER[trump], self._leader, piles, self.discards, luck)
        return hand

    def _at_the_table(self, filling: OpenHand, trump: Suit) -> FastHand:
        hand = self._at_the_first_lead(filling.deal, trump)
        for card in filling.played:
            hand.apply(card.bit)
        return hand

    def real(self, filling: OpenHand, seatings: Iterable[int]) -> Played:
        """Return the tricks in each of these seatings of the policy's styles."""

        def finished(hand: FastHand, card: int, seating: int) -> BySeat:
            if card:
                hand.apply(card)
            hand.finish(seating)
            return tuple(won for won, _ in hand.result)

        starts = product([self._at_the_table(filling, trump) for trump in self._trumps], [0, *self.leads])
        return [[finished(start.copy(), cards & -cards, seating) for seating in seatings] for start, cards in starts]

    def open(self, filling: OpenHand, limits: Limits) -> list[BySeat] | None:
        """Return None if the time ran out."""
        found = []
        for trump in self._trumps:
            deal = filling.deal
            if self.discards:
                deal = Deal(self._rules, tuple(map(Hand.from_bits, self._at_the_first_lead(deal, trump).hands)))
            position = Position.start(deal, trump, leader=self._leader, played=filling.played)
            with limits.searcher(self._rules, within=limits.time_left()) as searcher:
                (now, _), after = search(searcher, Ending.of(position), each_card=bool(self.leads))
                if searcher.stopped:
                    return None
            rows = [now, *(next(tricks for cards, tricks in after if cards & lead) for lead in self.leads)]
            found += [tuple(map(add, position.won, tricks)) for tricks in rows]
        return found


# Drawing the deals that fit what is known, and adding up what happens in them.

USUAL = Effort(2_000, 20)
FEWEST_SOLVED = 30


def simulate(
    deal: Told = None,
    trump: str | None = None,
    *,
    where: Where = None,
    even: bool = False,
    samples: int | None = None,
    seed: int | None = None,
    **asking: Unpack[Asking],
) -> Simulation:
    """Return each seat's spread of tricks, by trump or by lead, over the deals that fit `deal` and `where`.

    In `deal` and `played`, x is a small card and ? an unknown card or hand. A lone hand is that of `seat`.
    A trump that is given was called, so deals in which teendo's player would call it are likelier, unless `even`.
    `time_limit` and `stop` end the work with the answer so far.
    """
    told, limits = given_hand(deal, trump, asking)
    told, limits = told._seated(told.seat), limits.by_default(USUAL.seconds if samples is None else inf)
    count = whole_number(USUAL.samples if samples is None else samples, "samples", 1, MOST_SAMPLES)
    rules, trumps, seed = told.rules, [told.trump] if told.trump else told.contracts, fresh_seed(seed)
    if told.tricks < rules.tricks:
        raise InputError(f"simulate needs whole hands of {rules.tricks} cards: give the tricks so far as played")
    conditions = read_where(where, rules, told.players, told.trump)
    with limits.heeded():
        fillings = Fillings(told, conditions.facts)
    call = None if even else _call_made(fillings)
    draw, count, exhaustive = _deals(fillings, conditions, call, count, seed)
    trials = Trials(fillings, trumps, draw(0), call)
    # A longer hand takes far longer to solve, so fewer of its deals are.
    solved_part = budget(rules, max(rules.tricks - len(told.played) // rules.seats, 1)).deals_to_time / USUAL.samples
    to_solve = min(max(round(count * solved_part), FEWEST_SOLVED), count)

    def report(before: int, done: int, _: int = 0) -> None:
        limits.report(before + done, count + to_solve)

    def play(number: int) -> Played:
        return trials.real(draw(number), range(SEATING_COUNT) if exhaustive else [number])

    real = _play(play, count, limits, partial(report, 0))
    found = limits.map(lambda number: trials.open(draw(number), limits), range(to_solve), partial(report, count))
    limits.let_interrupt_through()
    solved = [tricks for tricks in found if tricks is not None]
    rows = [(suit, Hand.from_bits(cards)) for suit in trumps for cards in (0, *trials.leads)]

    def outcome(row: int, suit: Suit, lead: Hand) -> Outcome:
        spreads = [each[row] for each in real], [[each[row]] for each in solved]
        found = [distribution(rules, suit, each, exhaustive and len(each) == count) for each in spreads if each]
        return Outcome(suit, lead, found[0], found[1] if solved else None)

    first, *others = (outcome(row, suit, lead) for row, (suit, lead) in enumerate(rows))
    if trials.leads:
        others.sort(key=lambda outcome: -outcome.real.tricks[trials.to_play])
    timed_out = len(real) < count or len(solved) < to_solve
    return Simulation(
        rules=rules,
        deal=told.deal,
        players=told.players,
        conditions=tuple(fact.text for fact in conditions.facts),
        to_play=trials.to_play if trials.leads else None,
        outcomes=(first, *others),
        seed=seed,
        exhaustive=exhaustive and len(real) == count,
        timed_out=timed_out,
        notes=tuple(_notes(fillings, call, trials, timed_out)),
    )


def _deals(
    fillings: Fillings, conditions: Conditions, call: Suit | None, count: int, seed: int
) -> tuple[Callable[[int], OpenHand], int, bool]:
    """Return the deal of each number, how many to try, and whether those are all that fit."""
    total = fillings.total
    if total is None:
        raise InputError("too many of the cards played are unnamed for the deals to be drawn evenly: name more of them")
    if total <= count and not call:
        numbers = sorted(range(total), key=lambda number: chance(seed, number))  # Only the first may be solved.
        every = map(fillings.numbered, numbers)
        if not (passed := [filling for filling in every if conditions.passed_by(filling.deal)]):
            raise InputError("where refuses every deal that fits")
        return passed.__getitem__, len(passed), True

    def draw(number: int) -> OpenHand:
        drawn = ((chance("simulate", seed, number, attempt), attempt) for attempt in itertools.count())
        dealt = ((fillings.numbered(luck % total), chance("call", luck, attempt)) for luck, attempt in drawn)
        called = (filling for filling, luck in dealt if not call or _is_called(call, filling.deal, luck))
        return conditions.first_passing(called, lambda filling: filling.deal)

    return draw, count, False


def _play(job: Callable[[int], Played], count: int, limits: Limits, report: Callable[[int], None]) -> list[Played]:
    """Play at least one deal, and leave half of the time for solving."""
    until, found = time.monotonic() + limits.time_left() / 2, [job(0)]
    while len(found) < count and time.monotonic() < until and not limits.reached:
        found.append(job(len(found)))
        if len(found) % 100 == 0:
            report(len(found))
    return found


def _notes(fillings: Fillings, call: Suit | None, trials: Trials, timed_out: bool) -> Iterator[str]:
    rules, trump = fillings.rules, fillings.told.trump
    if call:
        yield "The caller is taken to have chosen this trump, and so to be likelier to be long in it."
    elif _call_made(fillings):
        yield "Nothing is read into the call: the caller is no likelier to be long in trumps unless you say so."
    if trump and trump not in rules.contracts:
        yield "teendo's player has never practised without trumps, so real play is weak here."
    if trials.discards:
        yield f"The hands are as dealt. The caller takes the {rules.kitty_name} and discards as teendo's player would."
    if timed_out:
        yield "The work was cut short, so another run may differ. The deals that are hardest to solve may be missing."


def _call_made(fillings: Fillings) -> Suit | None:
    """Return the trump, if the caller chose it on cards that are not all known."""
    told, rules = fillings.told, fillings.rules
    held = told._hands[rules.caller].held
    is_known = told._first or (len(held) == rules.call_cards and all_named(held)) or fillings.remembers(rules.caller)
    is_chosen = told.trump in rules.contracts and not told._tells("defer", "caught")
    return told.trump if is_chosen and not (is_known or fillings.total == 1) else None


def _at_the_call(rules: Rules, first: Hand) -> FastHand:
    return fast_hand(View(rules=rules, seat=rules.caller, phase=Phase.TRUMP, to_act=rules.caller, hand=first))


def _is_called(trump: Suit, deal: Deal, luck: int) -> bool:
    """Tell whether the caller, with these cards and this luck, calls that suit."""
    first = Hand(shuffled(deal.hands[deal.rules.caller], luck)[: deal.rules.call_cards])
    return luck % 2**32 < 2**32 * _at_the_call(deal.rules, first).chance_of(move_of(Action("trump", suit=trump)))
