"""A view from what a player at a real table can type in."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from teendo.advice.knowledge.checks import check_cards, check_view
from teendo.advice.knowledge.events import read_events
from teendo.advice.knowledge.unnamed import Unnamed
from teendo.core.cards import NO_CARDS, Card, Hand
from teendo.core.errors import InputError, quoted
from teendo.core.players import check_names
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.notation.parsing import parse_cards, parse_trump
from teendo.deals.remembered.marks import Mark
from teendo.deals.remembered.reading import has_marks, read_marks
from teendo.game.actions import Event, Phase, Verb
from teendo.game.needs import caught_seat
from teendo.game.phases import kitty, phases_of
from teendo.game.phases.play import first_leader
from teendo.game.standing import Debt, Standing
from teendo.game.view import View

Cards = str | Iterable[str]
_ON_A_PILE = re.compile(r"\(\s?\??\s?\)")
_LONGEST_TABLE = 1_000


def make_view(
    hand: Cards,
    *,
    game: str | Rules | None = None,
    seat: int | None = None,
    phase: str | None = None,
    trump: str | None = None,
    played: Cards = (),
    leader: int | None = None,
    events: str | Iterable[str] = (),
    up: Sequence[int] | None = None,
    sand: Cards = (),
    discard: Cards = (),
    face_up: str = "",
) -> View:
    """Return the view of a player who holds `hand` and has something to decide. docs/advice.md has examples.

    The `phase`, which is the decision, and the `seat` are worked out from the rest where they can be.
    `up` is the last hand's tricks up or down, by this hand's seats. `face_up` is for 7-8: "KS(?) 9D / QH(?)".
    In `played`, x is a small card and ? any card. The view shows one way for them to fall; `advise` tries more.
    """
    if has_marks(hand) or has_marks(played):
        marks, on_the_table = read_marks(hand), read_marks(played)
        if not all(mark.card for mark in (*marks, *on_the_table)):
            known = {"phase": phase, "trump": trump, "leader": leader, "events": events, "up": up}
            cards_known = {"sand": sand, "discard": discard, "face_up": face_up}
            return _half_seen(marks, on_the_table, game, seat, known | cards_known)
    cards, on_table = parse_cards(hand), parse_cards(played)
    gone = len(on_table) // 3 if {*cards}.isdisjoint(on_table) else 0
    held, rules = read_hand(cards, game, len({*cards}) + gone)
    check_cards(on_table, rules, "played")
    if len(on_table) >= rules.seats * rules.tricks:
        raise InputError(f"all {rules.tricks} tricks have been played")
    shown, covering = _read_face_up(face_up, rules)
    view = View(
        rules=rules,
        seat=0,
        phase=Phase.PLAY,
        to_act=0,
        hand=held - Hand(on_table),  # So that the hand as it was dealt will do.
        trump=None if trump is None else parse_trump(trump),
        played=on_table,
        sand=_read_exactly(sand, rules, "sand", rules.kitty_size if rules.kitty_face_up else 0),
        face_up=tuple(cards - Hand(on_table) for cards in shown),
        covering=covering,
        debts=Standing.start(rules, up=up).debts,
        players=check_names(None, rules.seats),
    )
    view = replace(view, leader=_leader(rules, leader, events))
    decision = (
        _likely_phase(view, seat, _sand_settled(view, events, discard)) if phase is None else _read_phase(phase, rules)
    )
    seat = _likely_seat(view, decision) if seat is None else rules.check_seat(seat)
    view = replace(view, seat=seat, to_act=seat, phase=decision, events=tuple(read_events(events, rules, seat)))
    put_away = _read_exactly(discard, rules, "discard", rules.kitty_size)
    view = replace(view, events=_with_kitty(view, put_away), debts=_debts_left(view))
    check_view(view)
    return view


def _half_seen(
    hand: Sequence[Mark], played: Sequence[Mark], game: str | Rules | None, seat: int | None, known: dict[str, Any]
) -> View:
    size = len(hand) + (0 if any(mark.card and mark in played for mark in hand) else len(played) // 3)
    _, rules = read_hand([mark.card for mark in hand if mark.card], game, 10 if len(hand) == 10 and size < 16 else size)
    check_cards([mark.card for mark in played if mark.card], rules, "played")
    if played and known["trump"] is None:
        raise InputError("say which suit is trump")
    order = ranking(rules, parse_trump(known["trump"] or "NT"))
    face_up = Hand(card for cards in _read_face_up(known["face_up"], rules)[0] for card in cards)
    elsewhere = Hand(parse_cards(known["discard"])) | face_up - Hand(mark.card for mark in played if mark.card)

    def make(cards: Hand, on_table: tuple[Card, ...], own_seat: int | None) -> View:
        return make_view(cards, game=rules, seat=own_seat, played=on_table, **known)

    unnamed = Unnamed(rules, hand, played, order, _leader(rules, known["leader"], known["events"]), elsewhere, make)
    return unnamed.view(None if seat is None else rules.check_seat(seat))


def read_hand(cards: Cards, game: str | Rules | None, size: int | None = None) -> tuple[Hand, Rules]:
    """Return a player's cards and the game. With no `game`, sixteen cards mean 3-5-8 and fewer 3-2-5."""
    listed = parse_cards(cards)
    rules = Rules(("3-5-8" if (size or len(listed)) > 12 else "3-2-5") if game is None else game)
    check_cards(listed, rules, "in the hand", ": name the game if it is another" if game is None else "")
    return Hand(listed), rules


def _read_exactly(cards: Cards, rules: Rules, name: str, count: int) -> Hand:
    listed = parse_cards(cards)
    check_cards(listed, rules, f"in the {name}")
    if listed and len(listed) != count:
        raise InputError(f"the {name} is {count} cards, not {len(listed)}" if count else f"{rules} has no {name}")
    return Hand(listed)


def _read_face_up(text: str, rules: Rules) -> tuple[tuple[Hand, ...], tuple[Hand, ...]]:
    """Return, by seat, the cards face up and those of them that lie on another."""
    if text == "":
        return ((NO_CARDS,) * rules.seats,) * 2 if rules.piles else ((), ())
    if not rules.piles:
        raise InputError(f"{rules} has no face-up cards, unlike 7-8")
    sides = re.split("[/|;]", text) if isinstance(text, str) and len(text) <= _LONGEST_TABLE else []
    if len(sides) != rules.seats:
        raise InputError(
            f"face_up must list seat 0's cards, a / and seat 1's, as in 'KS(?) 9D / QH(?)', not {quoted(text)}"
        )
    runs = [[parse_cards(run) for run in _ON_A_PILE.split(side)] for side in sides]
    check_cards([card for side in runs for run in side for card in run], rules, "face up")
    return (
        tuple(Hand(card for run in side for card in run) for side in runs),
        tuple(Hand(run[-1] for run in side[:-1] if run) for side in runs),
    )


def _leader(rules: Rules, leader: int | None, events: str | Iterable[str]) -> int:
    if leader is not None:
        return rules.check_seat(leader, "leader")
    # In a game with full caught every event is in the open, so any seat can read them.
    return first_leader(rules, caught_seat(read_events(events, rules, 0)) if rules.full_caught else None)


def _read_phase(phase: object, rules: Rules) -> Phase:
    phases = [each for each in phases_of(rules) if each != Phase.PULL]  # A blind pull leaves nothing to decide.
    if not isinstance(phase, str) or phase.lower() not in phases:
        raise InputError(f"the decisions in {rules!r} are {', '.join(phases)}, not {quoted(phase)}")
    return Phase(phase.lower())


def _sand_settled(view: View, events: str | Iterable[str], discard: Cards) -> bool:
    """Return whether the player on lead in 532 is past the sand, as far as can be told."""
    if not view.sand or parse_cards(discard) or view.hand & view.sand:
        return True
    return any(e.verb in (Verb.TAKE, Verb.PASS) and e.seat == view.leader for e in read_events(events, view.rules, 0))


def _likely_phase(view: View, seat: int | None, sand_settled: bool) -> Phase:
    rules = view.rules
    if view.played or (rules.piles and view.trump):
        return Phase.PLAY
    if not view.trump:
        return Phase.GIVE if rules.exchange and view.debts else Phase.TRUMP
    if len(view.hand) > rules.tricks and not rules.piles:
        return Phase.RETURN if rules.pulling else Phase.DISCARD
    if rules.exchange and seat == rules.caller != view.leader:
        return Phase.DISCARD
    if rules.full_caught and seat not in (None, view.leader):
        return Phase.CAUGHT
    if not sand_settled:
        return Phase.SAND
    return Phase.OWE if rules.owing_tricks and seat not in (None, view.leader) else Phase.PLAY


def _likely_seat(view: View, phase: Phase) -> int:
    if phase == Phase.PLAY:
        return view.seat_of(len(view.played))
    if phase in (Phase.TRUMP, Phase.SAND, Phase.DISCARD):
        return view.leader if view.rules.full_caught else view.rules.caller
    raise InputError(f"say which seat you are, to be advised on '{phase}'")


def _with_kitty(view: View, discard: Hand) -> tuple[Event, ...]:
    """Return the events with the taking of the kitty or sand, and the discard, in their places."""
    rules, size = view.rules, view.rules.kitty_size
    taker = kitty.taker(rules, view.caught)
    if discard and (view.seat != taker or view.phase != Phase.PLAY):
        raise InputError(f"only seat {taker} has seen the discard, and only once it is made")
    events = [event for event in view.events if event.verb not in (Verb.TAKE, Verb.PASS, Verb.SHOW)]
    left = any(event.verb == Verb.PASS and event.seat == taker for event in view.events)
    if not size or left or view.phase not in (Phase.DISCARD, Phase.PLAY):
        return tuple(events)
    # A sand that may have been left counts as taken: leaving it is one of the discards.
    take = [Event(Verb.TAKE, taker, cards=view.sand, count=size), *(e for e in view.events if e.verb == Verb.SHOW)]
    if view.phase == Phase.DISCARD:
        return (*events, *take) if rules.kitty_first else tuple(events)
    put_away = Event(Verb.DISCARD, taker, cards=discard, count=size)
    return (*events, *take, put_away) if rules.kitty_first else (*events, put_away, *take)


def _debts_left(view: View) -> tuple[Debt, ...]:
    """Return the pulls or gifts still to come, from this seat's own if it is settling one."""
    settled = Counter((e.seat, e.other) if e.verb == Verb.OWE else (e.other, e.seat) for e in _settling(view))
    debts = [debt._replace(tricks=debt.tricks - settled[debt[:2]]) for debt in view.debts]
    debts = [debt for debt in debts if debt.tricks > 0]
    if view.phase == Phase.RETURN:
        last = view.events[-1] if view.events else None
        if not (last and last.verb == Verb.PULL and last.seat == view.seat and last.other is not None):
            raise InputError(
                f"say what you drew in the last event, as in '{view.seat}: pull 9H from {(view.seat + 1) % 3}'"
            )
        own = [at for at, debt in enumerate(debts) if debt[:2] == (last.other, view.seat)]
        return tuple(debts[own[0] :]) if own else (Debt(last.other, view.seat, 1),)
    if view.phase in (Phase.GIVE, Phase.OWE):
        giving = view.phase == Phase.GIVE
        own = [at for at, debt in enumerate(debts) if view.seat == (debt.creditor if giving else debt.debtor)]
        if not own:
            raise InputError(
                f"seat {view.seat} must have tricks {'up' if giving else 'down'} to settle, as given in up"
            )
        return tuple(debts[own[0] :])
    return tuple(debts) if view.rules.pulling and view.phase != Phase.PLAY else ()


def _settling(view: View) -> list[Event]:
    """Return an event for each trick that has been settled."""
    settling = (event for event in view.events if event.verb in (Verb.GIVE, Verb.RETURN, Verb.OWE))
    return [event for event in settling for _ in range(max(event.count, 1))]
