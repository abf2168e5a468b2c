"""Discards and full caught, in a player's words."""

from collections.abc import Sequence

from rich.text import Text

import teendo
from teendo_cli.text import display


def discard_text(deal: teendo.Deal, cards: teendo.Hand) -> Text:
    """Return the cards that go, and say so if that only leaves a face-up kitty where it lies."""
    stays = deal.rules.kitty_face_up and cards == deal.kitty
    return Text.assemble(display.cards_text(cards), f" (leave the {deal.rules.kitty_name})" if stays else "")


def discard_rule(rules: teendo.Rules, name: str) -> str:
    if rules.kitty_first:
        return f"{name} takes the {rules.kitty_name}, then discards {rules.kitty_size} cards."
    return f"{name} discards {rules.kitty_size} cards, then takes the {rules.kitty_name}."


def full_caught_text(deal: teendo.Deal, caught: teendo.FullCaught, names: Sequence[str]) -> Text:
    lead = "whoever goes leads" if caught.leads else f"{names[0]} still leads"
    lines = [Text(f"Full caught ({lead}):", "bold")]
    for seat, name in enumerate(names):
        if seat == deal.rules.caller:
            continue
        sure = [one for one in caught.sure if one.seat == seat]
        if not sure:
            lines.append(Text(f"{name} cannot be sure of all {deal.tricks} tricks."))
        for one in sure:
            trump, cards = display.suit_text(one.trump), discard_text(deal, one.cards)
            lines.append(
                Text.assemble(f"{name} is sure of all {deal.tricks} with ", trump, ", discarding ", cards, ".")
            )
    return Text("\n").join(lines)
