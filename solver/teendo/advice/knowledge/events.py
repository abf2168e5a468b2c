"""What happened before the first lead, as one player types it: "0: pull 9H from 2"."""

import re
from collections.abc import Iterable
from itertools import groupby

from teendo.core.cards import Hand
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.deals.notation.parsing import parse_cards, parse_trump
from teendo.deals.notation.spelling import tidy
from teendo.game.actions import LONGEST_ACTION, Event
from teendo.game.phases.calling import SECOND_PACKET

MOST_EVENTS = 100
_EVENT = re.compile(r"(?:seat )?([0-9]) ?:? ?([a-z]+)\b(.*?)(?: (?:to|from) (?:seat )?([0-9]))?", re.IGNORECASE)
_WITH_ANOTHER = ("pull", "return", "owe", "give", "reply", "show")
_WITHOUT_CARDS = ("owe", "take", "pass", "caught")


def read_events(events: str | Iterable[str], rules: Rules, seat: int) -> list[Event]:
    """Return the events as `seat` saw them, with the unseen returns and replies that must have followed."""
    lines = re.split(r"[;\n]", events) if isinstance(events, str) else events
    if not isinstance(lines, list | tuple) or len(lines) > MOST_EVENTS:
        raise InputError(f"events must be text, or a list of at most {MOST_EVENTS} lines, not {quoted(events)}")
    read: list[Event] = []
    for line in lines:
        try:
            if not isinstance(line, str) or line.strip():
                read += _events_in(line, rules, seat, read[-1] if read else None)
        except InputError as error:
            raise InputError(f"event {quoted(line)}: {error}") from None
    return _with_unseen_replies(read)


def _verbs(rules: Rules) -> list[str]:
    verbs = ["defer"] * rules.deferring + ["pull", "return"] * rules.pulling + ["owe"] * rules.owing_tricks
    return verbs + ["give", "reply", "show"] * rules.exchange + ["caught", "take", "pass"] * rules.full_caught


def _events_in(line: object, rules: Rules, viewer: int, last: Event | None) -> list[Event]:
    text = tidy(line, "the event") if isinstance(line, str) and len(line) < LONGEST_ACTION else ""
    found = _EVENT.fullmatch(" ".join(text.rstrip(".").split()))
    if not found:
        raise InputError("write a seat, a verb, the cards and the other seat, as in '0: pull 9H from 2'")
    seat, verb, rest = rules.check_seat(int(found[1])), found[2].lower(), found[3].strip()
    if verb not in _verbs(rules):
        raise InputError(f"the events of {rules} are: {', '.join(_verbs(rules)) or 'none'}")
    other = rules.check_seat(int(found[4])) if found[4] else None
    if verb == "return":
        if not (last and last.verb == "pull" and last.seat == seat and other in (None, last.other)):
            raise InputError("it must follow the same player's pull, and only one that you saw")
        other = last.other
    if (verb in _WITH_ANOTHER) != (other is not None) or other == seat:
        raise InputError("it needs another seat, as in 'to 1'" if verb in _WITH_ANOTHER else "it takes no other seat")
    if verb == "caught":
        return [Event(verb, seat, suit=parse_trump(rest))]
    if verb in _WITHOUT_CARDS:
        if rest:
            raise InputError(f"'{verb}' takes no cards")
        return [Event(verb, seat, other)]
    if verb != "defer" and viewer not in (seat, other):
        return _unseen(verb, seat, other, rest, rules)
    cards = Hand(parse_cards(rest))
    wanted = {"defer": SECOND_PACKET, "pull": 1, "return": 1}.get(verb, max(len(cards), 1))
    if len(cards) != wanted or not cards <= rules.pack:
        raise InputError(f"you saw it, so name {wanted} card{'s' * (wanted > 1)} of the {rules} pack")
    return [Event(verb, seat, other, cards, len(cards))]


def _unseen(verb: str, seat: int, other: int | None, marks: str, rules: Rules) -> list[Event]:
    count = max(marks.count("?"), 1)
    if verb not in ("pull", "give") or marks.strip("? ") or count > rules.tricks:
        raise InputError("between the other two you see only a pull or a gift: write a ? for each card")
    verbs = ("pull", "return") if verb == "pull" else ("give",)
    return [Event(each, seat, other, count=1) for _ in range(count) for each in verbs]


def _with_unseen_replies(events: list[Event]) -> list[Event]:
    complete = []
    for giver, run in groupby(events, key=lambda event: event.seat if event.verb == "give" else None):
        gifts = list(run)
        complete += gifts
        if giver is not None and (unseen := [gift for gift in gifts if not gift.cards]):
            assert unseen[0].other is not None
            complete.append(Event("reply", unseen[0].other, giver, count=len(unseen)))
    return complete
