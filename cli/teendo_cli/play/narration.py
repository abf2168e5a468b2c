"""What just happened, as one seat saw it."""

from collections.abc import Iterator

import teendo
from teendo_cli.text.display import (
    cards_text,
    suit_text,
)
from teendo_cli.text.terminal import safe, styled

_SENTENCES = {
    "give": "{who} gave {whom} {cards}.",
    "reply": "{who} gave {whom} {cards} in return.",
    "defer": "{who} deferred, and turned up {cards}.",
    "trump": "{who} made {suit} trump.",
    "owe": "{who} will owe {whom} a trick.",
    "pull": "{who} pulled {cards} from {whom}.",
    "return": "{who} handed {cards} back to {whom}.",
    "caught": "{who} went full caught with {suit} as trump, and must take every trick.",
    "take": "{who} took the {kitty}: {cards}.",
    "show": "{who} showed {whom} {cards} from the {kitty}.",
    "discard": "{who} discarded {cards}.",
}


def name(view: teendo.View, seat: int, you: str = "You") -> str:
    return you if seat == view.seat else safe(view.players[seat])


def news(before: teendo.View, action: teendo.Action, after: teendo.View) -> Iterator[str]:
    """Yield what an action showed. After a hand's last action, `after` is empty and has the next hand's seats."""
    who = name(before, before.to_act)
    if action.verb == "redeal":
        yield f"{who} showed a hand with no trump, so the cards are dealt again."
    elif action.verb == "pass" and before.phase == teendo.Phase.SAND:
        yield f"{who} left the sand: {cards_text(before.sand)}."
    yield from (event_text(after, event) for event in after.events[len(before.events) :])
    if action.verb == "play" and len(before.trick) == before.rules.seats - 1:
        yield trick_text(before, len(before.leaders), (*before.trick, action.card))
    if action.verb == "play":
        for seat, (now, then) in enumerate(zip(after.face_up, before.face_up, strict=False)):
            if now - then:
                yield f"{name(before, seat)} turned up {cards_text(now - then)}."


def story(view: teendo.View) -> Iterator[str]:
    """Yield the hand so far, up to the last whole trick."""
    yield from (event_text(view, event) for event in view.events)
    seats = view.rules.seats
    for number in range(1, len(view.leaders)):
        yield trick_text(view, number, view.played[(number - 1) * seats : number * seats])


def event_text(view: teendo.View, event: teendo.Event) -> str:
    return _SENTENCES[event.verb].format(
        who=name(view, event.seat),
        whom="" if event.other is None else name(view, event.other, "you"),
        cards=cards_text(event.cards) or ("a card" if event.count == 1 else f"{event.count} cards"),
        suit=suit_text(event.suit) if event.suit else "",
        kitty=view.rules.kitty_name,
    )


def trick_text(view: teendo.View, number: int, cards: tuple[teendo.Card, ...]) -> str:
    leader = view.leaders[number - 1]
    winner = (leader + view.ranking.winner(cards)) % view.rules.seats
    won = styled(f"{name(view, winner)} won it.", "bold", "green" * (winner == view.seat))
    return f"Trick {number}: {plays_text(view, leader, cards)}. {won}"


def plays_text(view: teendo.View, leader: int, cards: tuple[teendo.Card, ...]) -> str:
    """Return "Bala K♠, you 9♠"."""
    seats = ((leader + place) % view.rules.seats for place in range(len(cards)))
    return ", ".join(f"{name(view, seat, 'you')} {card.symbol}" for seat, card in zip(seats, cards, strict=True))
