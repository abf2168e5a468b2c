"""Who sees what: the one place where a view is cut from the table."""

from dataclasses import replace

from teendo.core.cards import NO_CARDS, Hand
from teendo.core.rules import Rules
from teendo.game.actions import Event, Phase
from teendo.game.hand_state import HandState
from teendo.game.standing import Standing
from teendo.game.view import View


def view_in_hand(table: HandState, seat: int, standing: Standing) -> View:
    rules, position = table.rules, table.position
    hand = position.hands[seat] if position else _held_before_play(table, seat)
    face_up: tuple[Hand, ...] = ()
    covering: tuple[Hand, ...] = ()
    if position and rules.piles:
        face_up = tuple(playable - dealt for playable, dealt in zip(position.hands, table.hands, strict=True))
        covering = tuple(Hand(pile.top for pile in piles) for piles in position.piles)
        hand -= face_up[seat]
    events = table.events
    if position and table.dealt.settled and standing.debts:
        # Pulls that nobody recorded may have moved the turned cards, so they no longer say where those are.
        events = tuple(event for event in events if event.verb != "defer")
    return View(
        rules=rules,
        seat=seat,
        phase=table.phase,
        to_act=table.to_act,
        hand=hand,
        trump=table.trump,
        leader=position.leaders[0] if position else 0,
        played=position.played if position else (),
        events=tuple(seen for event in events if (seen := _as_seen(event, seat, rules))),
        sand=table.dealt.deal.kitty if rules.kitty_face_up and table.trump and not table.dealt.settled else NO_CARDS,
        face_up=face_up,
        covering=covering,
        debts=table.debts,
        score=standing.by_seat(standing.score),
        players=standing.by_seat(standing.players),
    )


def view_between_hands(seat: int, standing: Standing) -> View:
    return View(
        rules=standing.rules,
        seat=seat,
        phase=Phase.OVER if standing.winners else Phase.DEAL,
        to_act=standing.rules.dealer,
        hand=NO_CARDS,
        debts=standing.debts,
        score=standing.by_seat(standing.score),
        players=standing.by_seat(standing.players),
    )


def _held_before_play(table: HandState, seat: int) -> Hand:
    rules = table.rules
    if table.trump or rules.call_cards == rules.tricks:
        return table.hands[seat]
    turned = (event.cards for event in table.events if event.verb == "defer" and event.seat == seat)
    return table.dealt.first[seat] | next(turned, NO_CARDS)


def _as_seen(event: Event, seat: int, rules: Rules) -> Event | None:
    in_the_open = event.verb in ("defer", "redeal") or (event.verb == "take" and rules.kitty_face_up)
    if in_the_open or not event.cards or seat in (event.seat, event.other):
        return event
    # That there was a card to show depends on the hidden cards, so the third player is not told.
    return None if event.verb == "show" else replace(event, cards=NO_CARDS)
