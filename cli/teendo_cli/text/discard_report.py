"""Discards and full caught, in a player's words."""

from collections.abc import Iterator, Sequence

import teendo
from teendo_cli.service.solving import Discards
from teendo_cli.text.display import cards_text, hands_table, player_names, plural, seat_headers, seat_tricks, suit_text
from teendo_cli.text.terminal import bold, table


def discard_report(found: Discards, told: teendo.ToldHand) -> Iterator[str]:
    (deal, choices, caught), seat, names = found, told.rules.caller, player_names(told)
    yield f"{bold(deal.rules.heading)}. {names[told.leader]} leads.\n{discard_rule(deal.rules, names[seat])}"
    yield hands_table(deal, names)

    def cells(discard: teendo.Discard) -> list[str]:
        return [discard_text(deal, discard.cards), *seat_tricks([told.needs[seat]], [discard.guarantee])]

    rows = []
    for made, best in choices:
        rows.append([suit_text(made.trump), "best", *cells(best or made)])
        rows += [["", "yours", *cells(made)]] if best else []
    yield table(["Trump", "", "Discard", *seat_headers([told.needs[seat]], ["Guaranteed"])], rows)
    if len(choices) == 1 and best:
        lost = best.guarantee - made.guarantee
        yield bold(f"Your discard costs {plural(lost, 'trick')}." if lost else "No discard beats yours.")
    if caught:
        yield full_caught_text(deal, caught, names)
    yield (
        f"Guaranteed: {names[seat]}'s tricks, all cards open, even if the others gang up.\n"
        "Of equally good discards, the one with the lowest side cards is shown."
    )


def discard_text(deal: teendo.Deal, cards: teendo.Hand) -> str:
    """Return the cards that go, and say so if that only leaves a face-up kitty where it lies."""
    stays = deal.rules.kitty_face_up and cards == deal.kitty
    return cards_text(cards) + f" (leave the {deal.rules.kitty_name})" * stays


def discard_rule(rules: teendo.Rules, name: str) -> str:
    if rules.kitty_first:
        return f"{name} takes the {rules.kitty_name}, then discards {rules.kitty_size} cards."
    return f"{name} discards {rules.kitty_size} cards, then takes the {rules.kitty_name}."


def full_caught_text(deal: teendo.Deal, caught: teendo.FullCaught, names: Sequence[str]) -> str:
    lines = [bold(f"Full caught ({'whoever goes leads' if caught.leads else f'{names[0]} still leads'}):")]
    for seat in (seat for seat in range(len(names)) if seat != deal.rules.caller):
        sure = (
            f"with {suit_text(one.trump)}, discarding {discard_text(deal, one.cards)}"
            for one in caught.sure
            if one.seat == seat
        )
        ways = [f"{names[seat]} is sure of all {deal.tricks} {way}." for way in sure]
        lines += ways or [f"{names[seat]} cannot be sure of all {deal.tricks} tricks."]
    return "\n".join(lines)
