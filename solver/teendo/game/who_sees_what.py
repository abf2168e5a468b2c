"""Who sees what: the one place where a view is cut from the table."""

from dataclasses import replace

from teendo.core.cards import NO_CARDS, Hand
from teendo.core.rules import Rules
from teendo.deals.position import Position
from teendo.game.actions import Event, Phase, Verb, cards_moved
from teendo.game.hand_state import HandState
from teendo.game.standing import Standing
from teendo.game.view import View


def view_in_hand(table: HandState, seat: int, players: tuple[str, ...], score: tuple[int, ...]) -> View:
    rules, position = table.rules, table.position
    assert table.phase is not None
    hand = position.hands[seat] & table.hands[seat] if position else _held_before_play(table, seat)
    face_up, covering = piles_in_view(position) if position else ((), ())
    events = table.events
    if position and table.dealt.pulled_untold:
        # Pulls that nobody recorded may have moved the turned cards, so they no longer say where those are.
        events = tuple(event for event in events if event.verb != Verb.DEFER)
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
        score=score,
        players=players,
    )


def piles_in_view(position: Position) -> tuple[tuple[Hand, ...], tuple[Hand, ...]]:
    """Return a view's `face_up` and `covering`."""
    face_up, covering = [], []
    for playable, held, piles in zip(position.hands, position.deal.hands, position.piles or ((), ()), strict=False):
        turned = [pile for pile in piles if position.rules.turn_at_once and pile.top in position.trick]
        face_up.append(playable - held | Hand(pile.under for pile in turned))
        covering.append(Hand(pile.top for pile in piles if pile not in turned))
    return (tuple(face_up), tuple(covering)) if position.rules.piles else ((), ())


def view_between_hands(seat: int, standing: Standing) -> View:
    return View(
        rules=standing.rules,
        seat=seat,
        phase=Phase.OVER if standing.winners else Phase.DEAL,
        to_act=standing.rules.dealer,
        hand=NO_CARDS,
        debts=standing.debts,
        score=standing.by_seat(standing.score),
        players=standing.names,
    )


def _held_before_play(table: HandState, seat: int) -> Hand:
    rules = table.rules
    if table.trump or rules.call_cards == rules.tricks:
        return table.hands[seat]
    return table.dealt.first[seat] | cards_moved(table.events, Verb.DEFER, seat)


def _as_seen(event: Event, seat: int, rules: Rules) -> Event | None:
    in_the_open = event.verb in (Verb.DEFER, Verb.REDEAL) or (event.verb == Verb.TAKE and rules.kitty_face_up)
    if in_the_open or not event.cards or seat in (event.seat, event.other):
        return event
    # That there was a card to show depends on the hidden cards, so the third player is not told.
    return None if event.verb == Verb.SHOW else replace(event, cards=NO_CARDS)
