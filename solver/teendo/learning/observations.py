"""An agent's numbers for the referee's views and actions. ext/playouts/observation.pxd and actions.pxd lay them out."""

import random
from collections.abc import Callable
from itertools import accumulate, chain
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teendo._playouts import OBSERVATION_SIZE, observe_known
from teendo.advice.policy import NOBODY, PHASES, played_by_seat
from teendo.bots.matches import Bot, name_of
from teendo.core.cards import NO_CARDS, RANKS, SUIT_NUMBER, SUITS, Hand
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.game.actions import PASS, Action, Event, Phase
from teendo.game.view import View

CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
ACTIONS = (*CARDS, "S", "H", "D", "C", "NT", "misere", "yes", "pass")
NUMBER = {name: number for number, name in enumerate(ACTIONS)}

_VERBS = ("give", "reply", "defer", "trump", "owe", "pull", "return", "caught", "take", "show", "discard")
_MOST_EVENTS = 48
_SIZES = {
    **dict.fromkeys(["hands", "played"], 3 * len(CARDS)),
    **dict.fromkeys(["trick", "face_up", "covering", "aside"], len(CARDS)),
    **dict.fromkeys(["seat", "to_act", "leader", "caught"], 3),
    **{"phase": len(PHASES), "contract": 6, "contracts_left": 6, "voids": 12, "won": 3, "needs": 3, "debts": 6},
    **{"when": len(CARDS), "events": 5 * _MOST_EVENTS},
}
_ENDS = dict(zip(_SIZES, accumulate(_SIZES.values()), strict=True))
FIELDS = MappingProxyType({name: slice(end - _SIZES[name], end) for name, end in _ENDS.items()})


def observation_of(view: View, put_away: Hand = NO_CARDS) -> NDArray[np.int8]:
    """Return what a table shows the seat that has this view. `put_away` is the part of a discard already chosen."""
    held = [*(cards.bits for cards in view.face_up), 0, 0, 0][:3]
    held[view.seat] |= view.hand.bits
    when = np.zeros(len(CARDS), np.int8)
    when[[NUMBER[card] for card in view.played]] = np.arange(len(view.played)) // view.rules.seats + 1
    events = [_event(event) for event in view.events[-_MOST_EVENTS:]]
    left = {*view.rules.contracts} - {*view.spent} if view.rules.each_contract_once else ()
    known = {
        "seats": view.rules.seats,
        "seat": view.seat,
        "phase": PHASES.index(view.phase),
        "to_act": view.to_act,
        "leader": view.leaders[-1] if view.phase == Phase.PLAY else NOBODY,
        "caught": NOBODY if view.caught is None else view.caught,
        "contract": SUIT_NUMBER[view.trump] if view.trump else -1,
        "contracts_left": sum(1 << SUIT_NUMBER[each] for each in left),
        "held": held,
        "played": played_by_seat(view),
        "trick": Hand(view.trick).bits,
        "face_up": Hand(chain(*view.face_up)).bits,
        "covering": Hand(chain(*view.covering)).bits,
        "sand": view.sand.bits,
        "put_away": put_away.bits,
        "voids": [*(sum(1 << SUIT_NUMBER[suit] for suit in suits) for suits in view.voids), 0][:3],
        "won": [*view.won, 0][:3],
        "needs": [*(need or 0 for need in view.needs), 0][:3],
        "debts": [*(debt._asdict() for debt in view.debts), *[{"debtor": 0, "creditor": 0, "tricks": 0}] * 2][:2],
        "debt_count": len(view.debts),
        "event_count": len(events),
    }
    observe_known(known, events, when, observation := np.empty(OBSERVATION_SIZE, np.int8))
    return observation


def _event(event: Event) -> dict[str, int]:
    return {
        "cards": event.cards.bits,
        "verb": _VERBS.index(event.verb) + 1,
        "seat": event.seat,
        "other": NOBODY if event.other is None else event.other,
        "count": event.count,
        "contract": SUIT_NUMBER[event.suit] if event.suit else -1,
        "in_the_open": True,  # A view has only the cards that its seat saw.
    }


def number_of(action: Action) -> int:
    return NUMBER[action.suit or (action.card if action.cards else "pass" if action == PASS else "yes")]


def as_bot(agent: object, ask: Callable[[View, NDArray[np.int8], NDArray[np.bool_]], Any]) -> Bot:
    """Return a bot that puts each view's observation and mask to the agent through `ask`."""
    if not callable(agent):
        raise InputError(f"an agent is a function that returns its action, not {quoted(agent)}")

    def choose(view: View, legal: list[int], put_away: Hand = NO_CARDS) -> int:
        mask = np.zeros(len(ACTIONS), np.bool_)
        mask[legal] = True
        answer = np.asarray(ask(view, observation_of(view, put_away), mask))
        if answer.size != 1 or answer.dtype.kind not in "iu" or answer.item() not in legal:
            raise IllegalActionError(f"the agent {name_of(agent)} chose {quoted(answer.tolist())}: {allowed(legal)}")
        return int(answer.item())

    def bot(view: View, rng: random.Random) -> Action:
        if view.phase != Phase.DISCARD:
            actions = {number_of(action): action for action in view.legal}
            return actions[choose(view, sorted(actions))]
        cards = NO_CARDS
        for _ in range(view.rules.kitty_size):
            cards |= Hand(ACTIONS[choose(view, sorted(NUMBER[card] for card in view.hand - cards), cards)])
        return Action("discard", cards)

    bot.__name__ = name_of(agent)
    return bot


def allowed(legal: list[int]) -> str:
    return f"the legal actions are {', '.join(f'{number} ({ACTIONS[number]})' for number in legal)}"
