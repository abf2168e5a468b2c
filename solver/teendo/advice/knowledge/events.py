"""What happened before the first lead, as one player types it: "0: pull 9H from 2"."""

import re
from collections.abc import Iterable
from itertools import groupby

from teendo.core.cards import Hand
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.deals.notation.parsing import parse_cards, parse_trump
from teendo.deals.notation.spelling import tidy
from teendo.game.actions import LONGEST_ACTION, Event, Phase, Verb
from teendo.game.phases import phases_of
from teendo.game.phases.calling import SECOND_PACKET

MOST_EVENTS = 100
_EVENT = re.compile(r"(?:seat )?([0-9]) ?:? ?([a-z]+)\b(.*?)(?: (?:to|from) (?:seat )?([0-9]))?", re.IGNORECASE)
_WITH_ANOTHER = (Verb.PULL, Verb.RETURN, Verb.OWE, Verb.GIVE, Verb.REPLY, Verb.SHOW)
_WITHOUT_CARDS = (Verb.OWE, Verb.TAKE, Verb.PASS)
_TYPED_IN = {
    Phase.GIVE: (Verb.GIVE, Verb.REPLY, Verb.SHOW),
    Phase.OWE: (Verb.OWE,),
    Phase.PULL: (Verb.PULL, Verb.RETURN),
    Phase.CAUGHT: (Verb.CAUGHT, Verb.TAKE, Verb.PASS),
}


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


def check_other_seat(verb: Verb, seat: int, other: int | None, hint: str = "") -> None:
    if (verb in _WITH_ANOTHER) != (other is not None) or other == seat:
        raise InputError(f"it needs another seat{hint}" if verb in _WITH_ANOTHER else "it takes no other seat")


def _verbs(rules: Rules) -> list[Verb]:
    verbs = [verb for phase in phases_of(rules) for verb in _TYPED_IN.get(phase, ())]
    return [Verb.DEFER, *verbs] if rules.deferring else verbs


def _events_in(line: object, rules: Rules, viewer: int, last: Event | None) -> list[Event]:
    text = tidy(line, "the event") if isinstance(line, str) and len(line) < LONGEST_ACTION else ""
    found = _EVENT.fullmatch(" ".join(text.rstrip(".").split()))
    if not found:
        raise InputError("write a seat, a verb, the cards and the other seat, as in '0: pull 9H from 2'")
    seat, word, rest = rules.check_seat(int(found[1])), found[2].lower(), found[3].strip()
    if word not in _verbs(rules):
        raise InputError(f"the events of {rules} are: {', '.join(_verbs(rules)) or 'none'}")
    verb, other = Verb(word), rules.check_seat(int(found[4])) if found[4] else None
    if verb == Verb.RETURN:
        if not (last and last.verb == Verb.PULL and last.seat == seat and other in (None, last.other)):
            raise InputError("it must follow the same player's pull, and only one that you saw")
        other = last.other
    check_other_seat(verb, seat, other, ", as in 'to 1'")
    if verb == Verb.CAUGHT:
        return [Event(verb, seat, suit=parse_trump(rest))]
    if verb in _WITHOUT_CARDS:
        if rest:
            raise InputError(f"'{verb}' takes no cards")
        return [Event(verb, seat, other)]
    if verb != Verb.DEFER and viewer not in (seat, other):
        return _unseen(verb, seat, other, rest, rules)
    cards = Hand(parse_cards(rest))
    wanted = {Verb.DEFER: SECOND_PACKET, Verb.PULL: 1, Verb.RETURN: 1}.get(verb, max(len(cards), 1))
    if len(cards) != wanted or not cards <= rules.pack:
        raise InputError(f"you saw it, so name {wanted} card{'s' if wanted > 1 else ''} of the {rules} pack")
    return [Event(verb, seat, other, cards, len(cards))]


def _unseen(verb: Verb, seat: int, other: int | None, marks: str, rules: Rules) -> list[Event]:
    count = max(marks.count("?"), 1)
    if verb not in (Verb.PULL, Verb.GIVE) or marks.strip("? ") or count > rules.tricks:
        raise InputError("between the other two you see only a pull or a gift: write a ? for each card")
    verbs = (Verb.PULL, Verb.RETURN) if verb == Verb.PULL else (Verb.GIVE,)
    return [Event(each, seat, other, count=1) for _ in range(count) for each in verbs]


def _with_unseen_replies(events: list[Event]) -> list[Event]:
    complete = []
    for giver, run in groupby(events, key=lambda event: event.seat if event.verb == Verb.GIVE else None):
        gifts = list(run)
        complete += gifts
        if giver is not None and (unseen := [gift for gift in gifts if not gift.cards]):
            assert unseen[0].other is not None
            complete.append(Event(Verb.REPLY, unseen[0].other, giver, count=len(unseen)))
    return complete
