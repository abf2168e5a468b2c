"""What just happened, as one seat saw it."""

from collections.abc import Iterator

from rich.text import Text

import teendo
from teendo_cli.text import display
from teendo_cli.text.terminal import safe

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


def news(before: teendo.View, action: teendo.Action, after: teendo.View) -> Iterator[Text]:
    """Yield what an action showed. After a hand's last action, `after` is empty and has the next hand's seats."""
    who = name(before, before.to_act)
    if action.verb == "redeal":
        yield Text(f"{who} showed a hand with no trump, so the cards are dealt again.")
    elif action.verb == "pass" and before.phase == teendo.Phase.SAND:
        yield Text.assemble(f"{who} left the sand: ", display.cards_text(before.sand), ".")
    yield from (event_text(after, event) for event in after.events[len(before.events) :])
    if action.verb == "play" and len(before.trick) == before.rules.seats - 1:
        yield trick_text(before, len(before.leaders), (*before.trick, action.card))
    if action.verb == "play":
        for seat, (now, then) in enumerate(zip(after.face_up, before.face_up, strict=False)):
            if now - then:
                yield Text.assemble(f"{name(before, seat)} turned up ", display.cards_text(now - then), ".")


def story(view: teendo.View) -> Iterator[Text]:
    """Yield the hand so far, up to the last whole trick."""
    yield from (event_text(view, event) for event in view.events)
    seats = view.rules.seats
    for number in range(1, len(view.leaders)):
        yield trick_text(view, number, view.played[(number - 1) * seats : number * seats])


def event_text(view: teendo.View, event: teendo.Event) -> Text:
    unseen = "a card" if event.count == 1 else f"{event.count} cards"
    parts: dict[str, str | Text] = {
        "who": name(view, event.seat),
        "whom": "" if event.other is None else name(view, event.other, "you"),
        "cards": display.cards_text(event.cards) if event.cards else unseen,
        "suit": display.suit_text(event.suit) if event.suit else "",
        "kitty": view.rules.kitty_name,
    }
    pieces = _SENTENCES[event.verb].replace("}", "{").split("{")  # Words and the names of parts, by turns.
    return Text.assemble(*(parts[piece] if place % 2 else piece for place, piece in enumerate(pieces)))


def trick_text(view: teendo.View, number: int, cards: tuple[teendo.Card, ...]) -> Text:
    leader = view.leaders[number - 1]
    winner = (leader + view.ranking.winner(cards)) % view.rules.seats
    won = (f"{name(view, winner)} won it.", "bold green" if winner == view.seat else "bold")
    return Text.assemble(f"Trick {number}: ", plays_text(view, leader, cards), ". ", won)


def plays_text(view: teendo.View, leader: int, cards: tuple[teendo.Card, ...]) -> Text:
    """Return "Bala K♠, you 9♠"."""
    seats = ((leader + place) % view.rules.seats for place in range(len(cards)))
    return Text(", ").join(
        Text.assemble(name(view, seat, "you"), " ", display.cards_text([card]))
        for seat, card in zip(seats, cards, strict=True)
    )
