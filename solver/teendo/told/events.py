"""What happened before the first lead, from lines in the record's grammar: "0: pull 9H from 2"."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from teendo.core.errors import InputError, at, quoted
from teendo.core.marks import UNKNOWN, all_named, named
from teendo.core.players import seat_named
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_marks, parse_trump
from teendo.game.actions import Phase
from teendo.game.phases import phases_of
from teendo.game.phases.calling import top_suits
from teendo.game.phases.play import first_leader
from teendo.game.standing import Debt, Standing
from teendo.told.hand import Step, ToldHand
from teendo.told.reading import check_marks, read_play
from teendo.told.records.entries import ACTION_KEYS, Entry, number, numbers, plain, read_entry, tidy

MOST_EVENTS = 100
#: The phase without which a game has no such step.
_NEEDS = {"reply": Phase.GIVE, "show": Phase.GIVE, "defer": Phase.TRUMP, "take": Phase.DISCARD, "pass": Phase.TRUMP}


def steps_in(entry: Entry, seat_of: Callable[[str], int], rules: Rules, where: str) -> list[Step]:
    """Return the steps of one line: one for each pull, gift or trick owed."""
    verb, value = entry.key, entry.value
    seat, other = (None if who is None else seat_of(who) for who in (entry.player, entry.other))
    step = Step(verb, (), seat, other, where=where)
    if verb == "caught" and seat is None:
        raise InputError("say who went full caught, as in 'Bala: caught H'")
    if verb in ("trump", "caught"):
        if not value:
            raise InputError(f"'{verb}' needs a suit after it")
        return [step._replace(suit=parse_trump(value.replace(":", " ")))]
    if verb == "owe":
        return [step] * min(tricks_owed(entry), MOST_EVENTS)
    if verb == "play":
        return [step._replace(marks=read_play(value))]
    value = re.sub(r"(?i)(the )?(sand|kitty)", "", value) if verb == "take" else value
    if verb in ("pass", "redeal", "take") and value.strip(" ."):
        raise InputError(f"nothing may follow '{verb}', but here is {quoted(value)}")
    marks = parse_marks(value)
    if verb in ("discard", "defer") and marks == (UNKNOWN,):
        marks = (UNKNOWN,) * (rules.kitty_size if verb == "discard" else 3)
    check_marks(marks, rules, "named")
    if verb in ("give", "return", "reply", "show", "discard") and not marks:
        raise InputError(f"'{verb}' needs a card after it, or a ? for each that you did not see")
    if verb == "give" or (verb == "pull" and marks and not named(marks)):
        return [step._replace(marks=(mark,)) for mark in marks]
    return [step._replace(marks=marks)]


def tricks_owed(entry: Entry) -> int:
    count = number(re.sub(r"(?i)^(a )|tricks?$", "", entry.value) or "1", "the tricks owed")
    if count < 1:
        raise InputError(f"the tricks owed must be at least 1, not {count}")
    return count


def with_steps(told: ToldHand, steps: Iterable[Step]) -> ToldHand:
    """Return the hand with these before its first lead, and the trump and the leader that follow from them."""
    steps, trump, leader = list(steps), None, told.leader
    for step in steps:
        suits = top_suits(named(step.marks)) if step.verb == "defer" and step.marks and all_named(step.marks) else ()
        trump = step.suit or (suits[0] if len(suits) == 1 else trump)
        leader = first_leader(told.rules, step.seat) if step.verb == "caught" else leader
    if told.trump and trump and told.trump != trump:
        if not any(step.verb == "caught" for step in steps):
            raise InputError(f"the trump is given as {told.trump.word}, but the events make it {trump.word}")
        steps.insert(0, Step("trump", suit=told.trump))
    return replace(told, _steps=tuple(steps), trump=trump or told.trump, leader=leader)


def with_events(told: ToldHand, events: object, up: object, phase: object) -> ToldHand:
    """Add what a player typed. If the tricks `up` are not given, the pulls and gifts themselves show the debts."""
    rules, lines = told.rules, re.split(r"[;\n]", events) if isinstance(events, str) else events
    if not isinstance(lines, list | tuple) or len(lines) > MOST_EVENTS:
        raise InputError(f"events must be text, or a list of at most {MOST_EVENTS} lines, not {quoted(events)}")
    names = told.players or rules.roles
    verbs = [verb for verb in ACTION_KEYS if _NEEDS.get(verb, verb) in phases_of(rules)]
    verbs = [verb for verb in verbs if verb != "play" and (verb != "defer" or rules.deferring)]
    new: list[Step] = []
    for line in (line for line in lines if not isinstance(line, str) or line.strip()):
        with at(where := f"event {quoted(line)}"):
            entry = read_entry(0, plain(tidy(line)) if isinstance(line, str) else "", names)
            if not entry.key:
                raise InputError("write a seat, a verb, the cards and the other seat, as in '0: pull 9H from 2'")
            if entry.key not in verbs:
                raise InputError(f"the events of {rules} are: {', '.join(verbs)}")
            new += steps_in(entry, lambda who: seat_named(who, names), rules, where)
    # A discard that was given apart comes after the events, but for what the dealer then showed.
    steps = [*told._steps, *(step for step in new if step.verb != "take" or rules.may_leave_kitty)]
    steps.sort(key=lambda step: 2 * (step.verb == "discard") + (step.verb == "show") * (1 if rules.kitty_first else 3))
    counts: Any = numbers(up, names)[0] if isinstance(up, str) else up
    debts = told._debts if up is None else Standing.start(rules, up=counts).debts
    if isinstance(told._cards, Deal) and told._as_dealt is None and any(step.verb == "discard" for step in new):
        told = replace(told, _as_dealt=True)
    told = replace(told, _debts=debts or (debts_shown(new) if up is None else ()))
    if phase is not None:
        decisions = [each for each in phases_of(rules) if each != Phase.PULL]  # A blind pull leaves nothing to decide.
        if not isinstance(phase, str) or phase.lower() not in decisions:
            raise InputError(f"the decisions in {rules!r} are {', '.join(decisions)}, not {quoted(phase)}")
        told = replace(told, _phase=phase.lower())
    return with_steps(told, steps)


def debts_shown(steps: Iterable[Step], still_open: Iterable[Debt] = ()) -> tuple[Debt, ...]:
    """Return the debts that these steps settle, and then those `still_open`."""
    tricks: list[Debt] = []
    for step in (step for step in steps if step.verb in ("pull", "give", "owe")):
        if step.seat is None or step.other is None or step.seat == step.other:
            with at(step.where):
                way = "from" if step.verb == "pull" else "to"
                raise InputError(f"it needs both seats, as in '0: {step.verb} {way} 1'")
        tricks.append(Debt(step.seat, step.other, 1) if step.verb == "owe" else Debt(step.other, step.seat, 1))
    runs = groupby([*tricks, *still_open], key=lambda debt: debt[:2])
    return tuple(Debt(debtor, creditor, sum(debt.tricks for debt in run)) for (debtor, creditor), run in runs)
