"""The choices of a hand, each with the view from which it was made."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from teendo.advice.reasons.words import cards_of
from teendo.advice.weighing.plans import TAKE, Plan, gift_plan
from teendo.core.cards import Hand
from teendo.deals.deal import Deal
from teendo.deals.position import Position
from teendo.game.actions import CHANCE_VERBS, PASS, Action, Event, Phase, Verb, cards_moved
from teendo.game.state import GameState
from teendo.game.view import View
from teendo.game.who_sees_what import piles_in_view

Step = tuple[View, Action]


class Made(NamedTuple):
    """A choice: one step, or several that are decided together."""

    view: View
    plan: Plan


def steps_in_match(state: GameState, number: int) -> Iterator[Step]:
    """Leave out what was decided on cards that the record does not give."""
    for before, action in state.history(number):
        view = before.view()
        assert before._table is not None
        if view.phase == Phase.PLAY:
            known = True
        elif view.phase == Phase.TRUMP and view.rules.call_cards < view.rules.tricks:
            known = len(view.hand - cards_moved(view.events, Verb.DEFER, view.seat)) == view.rules.call_cards
        else:
            known = not before._table.dealt.settled
        if known:
            yield view, action


def steps_in_deal(dealt: Deal, end: Position, players: tuple[str, ...]) -> Iterator[Step]:
    """`dealt` is the hands before the discard. It has a kitty only if that was taken."""
    rules, caller = dealt.rules, dealt.rules.caller
    if not dealt.is_whole:
        return  # What the players of an ending had seen is not known.
    held = dealt.hands[caller]
    asked = View(rules=rules, seat=caller, phase=Phase.TRUMP, to_act=caller, hand=held, players=players)
    call = Action("trump", suit=end.trump)
    as_usual = end.leaders[0] == 0 and call in asked.legal
    if as_usual and len(held) == rules.call_cards and len(dealt.kitty) == rules.kitty_size:
        yield asked, call

    sand = dealt.kitty if rules.kitty_face_up else Hand()
    put_away = (held | dealt.kitty) - end.deal.hands[caller]
    take = Event(Verb.TAKE, caller, cards=dealt.kitty, count=len(dealt.kitty))
    discard = Event(Verb.DISCARD, caller, cards=put_away, count=len(put_away))
    own = (take, discard) if rules.kitty_first else (discard, take)
    seen = tuple(event if event == take and sand else replace(event, cards=Hand()) for event in own)
    if put_away and as_usual:
        hand, events = (held | dealt.kitty, (take,)) if rules.kitty_first else (held, ())
        asked = replace(asked, phase=Phase.DISCARD, hand=hand, trump=end.trump, events=events, sand=sand)
        yield asked, Action("discard", put_away)

    position = Position.start(end.deal, end.trump, leader=end.leaders[0])
    for card in end.played:
        seat = position.to_play
        face_up, covering = piles_in_view(position)
        view = View(
            rules=rules,
            seat=seat,
            phase=Phase.PLAY,
            to_act=seat,
            hand=position.hands[seat] & end.deal.hands[seat],
            trump=end.trump,
            leader=end.leaders[0],
            played=position.played,
            events=() if not put_away else own if seat == caller else seen,
            sand=sand,
            face_up=face_up,
            covering=covering,
            players=players,
        )
        yield view, Action("play", Hand([card]))
        position = position.play(card)


def choices_made(steps: Iterable[Step]) -> list[Made]:
    """Join the gifts to one player, and the sand to its discard. Leave out the steps that were forced."""
    made: list[Made] = []
    for view, action in steps:
        plan: Plan = (Action(action.verb) if action.verb in CHANCE_VERBS else action,)
        last = made[-1] if made and made[-1].view.seat == view.seat else None
        if last and last.plan == (TAKE,) and view.phase == Phase.DISCARD:
            made[-1] = Made(last.view, (PASS,) if action.cards == view.sand else (TAKE, action))
        elif view.phase == Phase.GIVE:
            if last and last.view.phase == Phase.GIVE and last.view.debts[0].debtor == view.debts[0].debtor:
                view, plan = last.view, (*made.pop().plan, action)
            made.append(Made(view, gift_plan(view, cards_of(plan))))
        else:
            made.append(Made(view, plan))
    # Listing the discards is slow, and there are always many.
    return [it for it in made if it.plan != (TAKE,) and (it.view.phase == Phase.DISCARD or len(it.view.legal) > 1)]
