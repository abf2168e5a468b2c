"""The self-taught player: the only way in to the compiled playouts. docs/sampling.md describes it."""

import os
import zlib
from collections.abc import Iterator, Set
from functools import cache, lru_cache
from itertools import chain
from operator import itemgetter
from pathlib import Path

from teendo import _playouts
from teendo._playouts import SCORE_UNIT as SCORE_UNIT
from teendo._playouts import Dealer as Dealer
from teendo._playouts import FastHand as FastHand
from teendo._playouts import Past as Past
from teendo._playouts import moments as moments
from teendo._playouts import over_seatings as over_seatings
from teendo.core.cards import SUIT_BITS, SUIT_NUMBER, SUITS, Hand, Suit
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.game.actions import PASS, SUIT_VERBS, Action, Phase, Verb, cards_moved, happened
from teendo.game.phases.kitty import taker
from teendo.game.standing import tricks_owed, tricks_to_win, up_by
from teendo.game.view import View

HEADING = b"teendo policy 2\n"
LARGEST_SHORT_PACK = 40


def kind_of(rules: Rules) -> str:
    if rules.piles:
        return "piles"
    if rules.each_contract_once:
        return "contracts"
    return "short_pack" if len(rules.pack) <= LARGEST_SHORT_PACK else "full_pack"


def file_of(kind: str) -> Path:
    return Path(__file__).parent / "weights" / f"{kind}.bin"


def decode(contents: bytes) -> bytes:
    return zlib.decompress(contents.removeprefix(HEADING))


AVX2 = bool(_playouts.HAS_AVX2) and os.environ.get("TEENDO_PORTABLE") != "1"

#: The tricks up that a caller can expect from the contracts left, by 4 * suits + 2 * misère + no trump.
#: benches/price_contracts.py works them out.
WORTH_LATER = (
    *(0.0, -0.78, 0.25, 0.07, -0.95, -1.39, -0.15, -0.26, -1.42, -1.72),
    *(-0.34, -0.4, -1.61, -1.85, -0.35, -0.4, -1.64, -1.83, -0.24, -0.28),
)

NOBODY = -1
YES = 1 << 63  #: The move that defers, asks for a new deal, owes, pulls or takes. A pass is 0.


def worth_later(left: Set[Suit]) -> float:
    return WORTH_LATER[4 * len(left & set(SUITS)) + 2 * (Suit.MISERE in left) + (Suit.NO_TRUMP in left)]


@cache
def policy(kind: str, avx2: bool) -> _playouts.Policy:
    if kind == "contracts":
        others = policy("no_trump", avx2), policy("misere", avx2)
        return _playouts.Policy(decode(file_of("full_pack").read_bytes()), avx2, *others)
    return _playouts.Policy(decode(file_of(kind).read_bytes()), avx2)


# Rules, views and actions as the integers that the playouts take. ext/playouts/state.pxd gives their meanings.

#: By their numbers in the playouts.
PHASES = (
    *(Phase.GIVE, Phase.TRUMP, Phase.REDEAL, Phase.OWE, Phase.PULL, Phase.RETURN),
    *(Phase.CAUGHT, Phase.SAND, Phase.DISCARD, Phase.PLAY, Phase.DEAL),
)
_YES_VERBS = {Phase.TRUMP: "defer", Phase.SAND: "take"}  # Every other verb has its phase's name.
_CALLS = {suit: 1 << SUIT_BITS * (number % 4) + number // 4 for suit, number in SUIT_NUMBER.items()}
_AS_THEY_ARE = (
    *("seats", "tricks", "caller", "call_cards", "kitty_size", "piles", "keep_in_suit", "kitty_first"),
    *("kitty_face_up", "deferring", "pulling", "exchange", "full_caught", "full_caught_leads", "owing_tricks"),
    *("no_trump_no_deal", "must_give", "turn_at_once", "must_trump", "may_leave_kitty", "calls_first"),
)


def move_of(action: Action) -> int:
    if action.suit:
        return _CALLS[action.suit]
    if action.verb in ("pull", "defer") or not (action.cards or action == PASS):
        return YES | action.cards.bits
    return action.cards.bits


@lru_cache(maxsize=1024)
def action_of(phase: Phase, move: int) -> Action:
    if not move:
        return PASS
    if move == YES:
        return Action(_YES_VERBS.get(phase, phase.value))
    if phase in SUIT_VERBS:
        return Action(phase.value, suit=next(suit for suit in Suit if _CALLS[suit] == move))
    return Action(phase.value, Hand.from_bits(move))


@lru_cache(maxsize=64)
def game_of(rules: Rules) -> dict[str, object]:
    return {name: getattr(rules, name) for name in _AS_THEY_ARE} | {
        "pack": rules.pack.bits,
        "sevens": [card.bit for card in ranking(rules, Suit.SPADES).high_sevens] or [0, 0],
        "quotas": [*rules.quotas, 0][:3],
        "contracts": len(rules.contracts),
        "later": WORTH_LATER,
        "winning": [*tricks_to_win(rules), 0][:3],
    }


def played_by_seat(view: View) -> list[int]:
    return [sum(card.bit for at, card in enumerate(view.played) if view.seat_of(at) == seat) for seat in range(3)]


def unseen_discarder(view: View) -> int:
    """Return the other seat that has put cards away, or NOBODY."""
    if not view.rules.kitty_size or view.phase != Phase.PLAY or (view.sand and not happened(view.events, Verb.TAKE)):
        return NOBODY
    seat = taker(view.rules, view.caught)
    return NOBODY if seat == view.seat else seat


def fast_hand(view: View) -> FastHand:
    """Return the hand as this seat knows it. The seat must be the one to act."""
    rules, events = view.rules, view.events
    turned, taken = cards_moved(events, Verb.DEFER, rules.caller), happened(events, Verb.TAKE)
    owed = tricks_owed(events)
    given = [cards_moved(events, Verb.GIVE, view.seat, seat).bits for seat in range(3) if view.phase == Phase.GIVE]
    known = {
        "seat": view.seat,
        "phase": PHASES.index(view.phase),
        "hands": _hands(view),
        "trump": SUIT_NUMBER[view.trump or Suit.NO_TRUMP],
        "caught": NOBODY if view.caught is None else view.caught,
        "owed": [-up_by(owed, seat) for seat in range(3)] if owed else [0, 0, 0],
        "debts": [debt._asdict() for debt in view.debts],
        "given": given or [0, 0, 0],
        "first_cards": (view.hand - turned).bits,
        "turned": turned.bits,
        "drawn": next((event.cards.bits for event in reversed(events) if event.verb == Verb.PULL), 0),
        "sand": 0 if taken else view.sand.bits,
        "spent": sum(1 << SUIT_NUMBER[contract] for contract in view.spent),
        "kitty_taken": taken,
        "discard": view.discard.bits,
        "discarder": unseen_discarder(view),
        "leader": view.leader,
        "played": [card.bit for card in view.played],
        "face_up": [cards.bits for cards in view.face_up] if rules.piles else [],
        "covering": [[card.bit for card in cards] for cards in view.covering] if rules.piles else [],
    }
    return FastHand(policy(kind_of(rules), AVX2), game_of(rules), known, list(_cards_seen_to_move(view)))


def favourite(hand: FastHand) -> int:
    """Return the move that the policy scores highest."""
    return max(hand.options(), key=itemgetter(1))[0]


def _hands(view: View) -> list[int]:
    """Return this seat's cards. In 7-8 the policy counts the other's hand, so that gets stand-ins."""
    hands = [view.hand.bits if seat == view.seat else 0 for seat in range(3)]
    if view.rules.piles:
        unseen = view.rules.pack - view.hand - Hand(chain(view.played, *view.face_up))
        hands[1 - view.seat] = Hand(list(unseen)[: view.hand_sizes[1 - view.seat]]).bits
    return hands


def _cards_seen_to_move(view: View) -> Iterator[tuple[int, int, int, bool]]:
    """Yield who saw each card go, who has it, the card, and whether it was the top of its suit."""
    for event in view.events:
        if not event.cards.bits or event.verb == Verb.DISCARD:
            continue
        if event.other is not None:
            holder = event.seat if event.target is None else event.target
            yield event.seat + event.other - holder, holder, event.cards.bits, event.verb == Verb.REPLY
        elif event.verb == Verb.DEFER or view.sand:
            yield NOBODY, event.seat, event.cards.bits, False
