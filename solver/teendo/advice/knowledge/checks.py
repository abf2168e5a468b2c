"""Catching the slips in what a player typed, each with its own message."""

from collections import Counter
from collections.abc import Sequence

from teendo.core.cards import NO_CARDS, Card, Hand, symbols
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.game.actions import Phase, Verb, happened
from teendo.game.phases.full_caught import bidders
from teendo.game.phases.kitty import taker
from teendo.game.view import View


def check_cards(cards: Sequence[Card], rules: Rules, where: str, hint: str = "") -> None:
    for card, count in Counter(cards).items():
        if count > 1:
            raise InputError(f"{card.symbol} is {where} twice")
        if card not in rules.pack:
            raise InputError(f"{card.symbol} is not in the {rules} pack{hint}")


def check_view(view: View) -> None:
    rules, seat, phase = view.rules, view.seat, view.phase
    if (view.trump is None) != (phase in (Phase.GIVE, Phase.TRUMP)):
        raise InputError(f"trump is not named yet at '{phase}'" if view.trump else "say which suit is trump")
    if view.played and phase != Phase.PLAY:
        raise InputError(f"no card is played before '{phase}'")
    if phase in (Phase.CAUGHT, Phase.SAND) and not view.sand:
        raise InputError("say which two cards are the sand")
    if seat not in (due := _seats_due(view)):
        raise InputError(f"it is not seat {seat}'s turn at '{phase}', but seat {' or '.join(map(str, due))}'s")
    _check_events(view)
    if rules.piles and phase == Phase.PLAY:
        _check_piles(view)
    turned = sum(event.count for event in view.events if event.verb == Verb.DEFER)
    size = rules.call_cards + turned if phase == Phase.TRUMP else view.hand_sizes[seat]
    if len(view.hand) != size:
        hint = ". If trump has been named, say which" if phase == Phase.TRUMP and len(view.hand) > size else ""
        raise InputError(f"in {rules} seat {seat} should now hold {size} cards, not {len(view.hand)}{hint}")
    gone = view.discard | (view.sand if not happened(view.events, Verb.TAKE) else NO_CARDS)
    if twice := (view.hand | Hand(view.played)) & gone | view.hand & Hand(c for cards in view.face_up for c in cards):
        raise InputError(f"{symbols(twice)} cannot be in two places")
    if not rules.piles:
        _check_following(view)
    elif revoked := [suit for suit in view.voids[seat] if view.hand & view.ranking.suits[suit]]:
        raise InputError(f"seat {seat} did not follow {revoked[0].word}, but holds some")


def _seats_due(view: View) -> Sequence[int]:
    rules = view.rules
    if view.phase in (Phase.SAND, Phase.DISCARD):
        return [taker(rules, view.caught)]
    due = {Phase.TRUMP: [rules.caller], Phase.CAUGHT: bidders(rules), Phase.PLAY: [view.seat_of(len(view.played))]}
    return due.get(view.phase, range(rules.seats))


def _check_events(view: View) -> None:
    """Check that each pull and gift has had its answer, but for the one being decided."""
    open_cards: Counter[tuple[int | None, int | None]] = Counter()
    for event in view.events:
        if event.verb in (Verb.PULL, Verb.GIVE):
            open_cards[event.seat, event.other] += event.count
        elif event.verb in (Verb.RETURN, Verb.REPLY):
            pair = (event.seat, event.other) if event.verb == Verb.RETURN else (event.other, event.seat)
            open_cards[pair] -= event.count
        elif event.verb == Verb.CAUGHT and (event.suit != view.trump or event.seat not in bidders(view.rules)):
            raise InputError("full caught is for seats 1 and 2, and its suit is the trump")
    for (seat, other), count in open_cards.items():
        deciding = seat == view.seat and (view.phase == Phase.GIVE or (view.phase == Phase.RETURN and count == 1))
        if count < 0 or (count and not deciding):
            answer = "return" if view.rules.pulling else "reply"
            raise InputError(f"the events between seats {seat} and {other} need a {answer} of as many cards")


def _check_piles(view: View) -> None:
    rules = view.rules
    for seat, (shown, tops) in enumerate(zip(view.face_up, view.covering, strict=True)):
        if len(shown | tops) > rules.piles or not 0 <= view.hand_sizes[seat] <= rules.tricks - 2 * rules.piles:
            raise InputError(
                f"the face-up cards do not add up for seat {seat}: list each, with (?) after it if a card lies under it"
            )
        if rules.turn_at_once and (played := tops - shown):
            raise InputError(f"the card under {symbols(played)} is turned at once, so list that one in its place")
        if stale := tops - shown - Hand(c for at, c in enumerate(view.trick) if view.leaders[-1] + at == seat):
            raise InputError(f"{symbols(stale)} has been played, so it is not on seat {seat}'s piles")


def _check_following(view: View) -> None:
    """Put each card to the rule of play, with all that its player is known to have held at the time."""
    held = [view.hand if seat == view.seat else NO_CARDS for seat in range(view.rules.seats)]
    seats, ranking, first_revoke = view.rules.seats, view.ranking, None
    for place in reversed(range(len(view.played))):
        (trick, turn), seat, card = divmod(place, seats), view.seat_of(place), view.played[place]
        held[seat] |= card
        if turn and card not in (legal := ranking.legal(held[seat], view.played[place - turn : place])):
            first_revoke = f"trick {trick + 1}: {card.symbol} is a revoke, as seat {seat} had {max(legal).symbol}"
    if first_revoke:
        raise InputError(first_revoke)
