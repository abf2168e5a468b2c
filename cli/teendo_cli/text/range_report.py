"""The answer for a deal with unnamed cards: exact where they do not matter, and otherwise a range."""

from collections.abc import Iterator, Sequence

import teendo
from teendo_cli.text.display import cards_text, player_names, plural, suit_text
from teendo_cli.text.terminal import bold, table

_MOST_CASES = 9


def range_report(by_trump: "Sequence[teendo.ResultRange]", told: teendo.ToldHand) -> Iterator[str]:
    first, names = by_trump[0], player_names(told)
    played = f"\nPlayed: {' '.join(first.played)}" if first.played else ""
    yield f"{bold(first.rules.heading)}. {names[told.leader]} leads.\nDeal: {first.deal}{played}"
    rows = []
    for found in by_trump:
        verdict = (
            f"turns on {cards_text(found.settled_by)}" if found.settled_by else "exact" if found.result else "or wider"
        )
        rows.append([suit_text(found.trump), *_spans(found.lower, found.upper), verdict])
    yield table(["Trump", *names, ""], rows)
    for found in (found for found in by_trump if 0 < len(found.cases) <= _MOST_CASES):
        yield table([f"With {found.trump.word}, if", *names], (_case_row(case, names) for case in found.cases))
    if told.trump and first.cards and (seat := first.to_play) is not None:
        yield bold(f"{names[seat]} to play. Guaranteed tricks after each card:")
        cards = sorted(first.cards.items(), key=lambda card: [-end[seat] for end in card[1]])
        yield table(
            ["Card", *names],
            ([name[0].replace("T", "10") + teendo.Suit(name[1]).symbol, *_spans(*ends)] for name, ends in cards),
        )
    yield "\n".join(_range_legend(by_trump))


def _spans(lower: Sequence[int], upper: Sequence[int]) -> list[str]:
    return [str(low) if low == high else f"{low} to {high}" for low, high in zip(lower, upper, strict=True)]


def _case_row(case: "teendo.Case", names: Sequence[str]) -> list[str]:
    clues = [f"{'nobody' if seat is None else names[seat]} had {card.symbol}" for card, seat in case.holders.items()]
    clues += [f"{card.symbol} {f'fell in trick {at}' if at else 'is unplayed'}" for card, at in case.tricks.items()]
    return [", ".join(clues), *map(str, case.guaranteed)]


def _range_legend(by_trump: "Sequence[teendo.ResultRange]") -> Iterator[str]:
    yield "These are guaranteed tricks: a player's own, all cards open, even if the others gang up."
    fillings = plural(by_trump[0].fillings, "way")
    if all(found.exhaustive for found in by_trump):
        yield f"x is a nine or lower, and ? any card. They can be filled in {fillings}, and each was solved."
    else:
        yield f"The unnamed cards can lie in too many ways to solve each, so {fillings} were tried."
        yield "For the chance of each result, use teendo simulate."
