"""Drawing the deals that fit what is known, and adding up what happens in them."""

import itertools
import time
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Unpack

from teendo.advice.advise import MOST_SAMPLES
from teendo.advice.simulation.outcomes import Outcome, Simulation, distribution
from teendo.advice.simulation.trials import Call, Trials
from teendo.core.budgets import Effort, budget
from teendo.core.cards import SUITS, Hand, Suit
from teendo.core.checks import whole_number
from teendo.core.errors import InputError
from teendo.core.system import fresh_seed
from teendo.deals.conditions import Conditions, Where, read_where
from teendo.deals.dealing import chance
from teendo.solving.engine import BySeat
from teendo.solving.given import (
    Asking,
    Told,
    given_hand,
)
from teendo.solving.limits import Limits
from teendo.told.fillings import Fillings
from teendo.told.hand import OpenHand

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
    count, seed = (
        whole_number(USUAL.samples if samples is None else samples, "samples", 1, MOST_SAMPLES),
        fresh_seed(seed),
    )
    rules, trumps = told.rules, [told.trump] if told.trump else SUITS
    if told.tricks < rules.tricks:
        raise InputError(f"simulate needs whole hands of {rules.tricks} cards: give the tricks so far as played")
    conditions = read_where(where, rules, told.players, told.trump)
    fillings = Fillings(told, limits.heed, conditions.facts)
    call = None if even else Call.made_in(fillings)
    draw, count, exhaustive = _deals(fillings, conditions, call, count, seed)
    trials = Trials(fillings, trumps, draw(0))
    # A longer hand takes far longer to solve, so fewer of its deals are.
    solved_part = budget(rules, max(rules.tricks - len(told.played) // rules.seats, 1)).deals_to_time / USUAL.samples
    to_solve = min(max(round(count * solved_part), FEWEST_SOLVED), count)

    def report(before: int, done: int, _: int = 0) -> None:
        limits.report(before + done, count + to_solve)

    real = _play(lambda number: trials.real(draw(number)), count, limits, partial(report, 0))
    found = limits.map(lambda number: trials.open(draw(number), limits), range(to_solve), partial(report, count))
    limits.let_interrupt_through()
    solved = [tricks for tricks in found if tricks is not None]
    rows = [(suit, Hand.from_bits(cards)) for suit in trumps for cards in (0, *trials.leads)]
    first, *others = (
        Outcome(
            suit,
            lead,
            real=distribution(rules, [each[row] for each in real], exhaustive and len(real) == count),
            open=distribution(rules, [each[row] for each in solved], exhaustive and len(solved) == count)
            if solved
            else None,
        )
        for row, (suit, lead) in enumerate(rows)
    )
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
    fillings: Fillings, conditions: Conditions, call: Call | None, count: int, seed: int
) -> tuple[Callable[[int], OpenHand], int, bool]:
    """Return the deal of each number, how many to try, and whether those are all that fit."""
    total = fillings.total
    if total is None:
        raise InputError("too many of the cards played are unnamed for the deals to be drawn evenly: name more of them")
    if total <= count and not call:
        numbers = sorted(range(total), key=lambda number: chance(seed, number))  # Only the first may be solved.
        every = map(fillings.numbered, numbers)
        if not (passed := [filling for filling in every if conditions.passed_by(filling.deal)]):
            raise InputError("the function in where refuses every deal that fits")
        return passed.__getitem__, len(passed), True

    def draw(number: int) -> OpenHand:
        drawn = ((chance("simulate", seed, number, attempt), attempt) for attempt in itertools.count())
        dealt = ((fillings.numbered(luck % total), chance("call", luck, attempt)) for luck, attempt in drawn)
        called = (filling for filling, luck in dealt if not call or call.is_made(filling.deal, luck))
        return conditions.first_passing(called, lambda filling: filling.deal)

    return draw, count, False


def _play(
    job: Callable[[int], list[BySeat]], count: int, limits: Limits, report: Callable[[int], None]
) -> list[list[BySeat]]:
    """Play at least one deal, and leave half of the time for solving."""
    until, found = time.monotonic() + limits.time_left() / 2, [job(0)]
    while len(found) < count and time.monotonic() < until and not limits.reached:
        found.append(job(len(found)))
        if len(found) % 100 == 0:
            report(len(found))
    return found


def _notes(fillings: Fillings, call: Call | None, trials: Trials, timed_out: bool) -> Iterator[str]:
    rules, trump = fillings.rules, fillings.told.trump
    if call:
        yield "The caller is taken to have chosen this trump, and so to be likelier to be long in it."
    elif Call.made_in(fillings):
        yield "Nothing is read into the call: the caller is no likelier to be long in trumps unless you say so."
    if trump == Suit.NO_TRUMP:
        yield "teendo's player has never practised without trumps, so real play is weak here."
    if trials.discards:
        yield f"The hands are as dealt. The caller takes the {rules.kitty_name} and discards as teendo's player would."
    if timed_out:
        yield "The work was cut short, so another run may differ. The deals that are hardest to solve may be missing."
