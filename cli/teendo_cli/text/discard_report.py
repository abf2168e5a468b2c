"""Discards and full caught, in a player's words."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

import teendo
from teendo_cli.service.solving import Discards
from teendo_cli.text import display, wording


def report(found: Discards, told: teendo.ToldHand) -> Iterator[RenderableType]:
    (deal, choices, caught), seat, names = found, told.rules.caller, wording.player_names(told)
    order = f". {names[told.leader]} leads.\n{discard_rule(deal.rules, names[seat])}"
    yield Text.assemble((deal.rules.heading, "bold"), order)
    yield display.hands_table(deal, names)

    def cells(discard: teendo.Discard) -> list[Text]:
        worth = display.seat_tricks(told.needs, [discard.guarantee] * len(names))[seat]
        return [discard_text(deal, discard.cards), worth]

    needs = f"\nneeds {deal.rules.quotas[seat]}" if deal.is_whole else ""
    table = display.table("Trump", "", "Discard", f"Guaranteed{needs}")
    for made, best in choices:
        table.add_row(display.suit_text(made.trump), "best", *cells(best or made))
        if best:
            table.add_row("", "yours", *cells(made))
    yield table
    if len(choices) == 1 and best:
        lost = best.guarantee - made.guarantee
        yield Text(
            f"Your discard costs {wording.plural(lost, 'trick')}." if lost else "No discard beats yours.", "bold"
        )
    if caught:
        yield full_caught_text(deal, caught, names)
    yield Text(
        f"Guaranteed: {names[seat]}'s tricks, all cards open, even if the others gang up.\n"
        "Of equally good discards, the one with the lowest side cards is shown."
    )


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
