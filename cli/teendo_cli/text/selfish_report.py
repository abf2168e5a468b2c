"""Selfish results and lines of play, as tables."""

from collections.abc import Iterator, Mapping, Sequence

import teendo
from teendo_cli.text.display import plural, seat_headers, seat_tricks, suit_text
from teendo_cli.text.terminal import bold, table


def rivals_sentence(rivals: Sequence[int], names: Sequence[str]) -> str:
    pairs = ", ".join(f"{name} against {names[rival]}" for name, rival in zip(names, rivals, strict=True))
    return f"Rivals, when it costs nothing: {pairs}."


def selfish_card_table(values: "teendo.SelfishCardValues", needs: Sequence[int | None], names: Sequence[str]) -> str:
    seat, now = values.position.to_play, values.now
    ranked = sorted(values.items(), key=lambda entry: (-entry[1].tricks[seat], entry[1].tricks[now.rivals[seat]]))
    rows = (
        [card.symbol, *seat_tricks(needs, then.tricks), bold("best") * (then.tricks == now.tricks)]
        for card, then in ranked
    )
    return table(["Card", *seat_headers(needs, names), ""], rows)


def spread_table(spreads: "Mapping[teendo.Suit, teendo.SelfishSpread]", names: Sequence[str]) -> str:
    """One row for each choice of rivals, and one column a trump."""
    rows = (
        [*(names[rival] for rival in rivals), *("-".join(map(str, one[rivals].tricks)) for one in spreads.values())]
        for rivals in next(iter(spreads.values()))
    )
    return table([*(f"{name}'s\nrival" for name in names), *map(suit_text, spreads)], rows)


def line_report(line: "teendo.Line", names: Sequence[str]) -> Iterator[str]:
    if line.seat is None:
        title = "How the selfish result comes about"
    else:
        title = f"How {names[line.seat]} takes {plural(line.tricks[line.seat], 'trick')} against the best defence"
    yield bold(f"{title}, with {suit_text(line.end.trump)}:")
    rows = []
    for number, (leader, cards, winner) in enumerate(line, start=1):
        cells = (f"{'>' if seat == leader else ' '} {cards[seat - leader].symbol}" for seat in range(len(names)))
        rows.append([str(number), *cells, names[winner]])
    total = ["Total", *(f"  {tricks}" for tricks in line.tricks)]
    yield table(["Trick", *(f"  {name}" for name in names), "Won by"], [*rows, [], total])
    yield "> marks the lead. Of equally good cards, each plays the lowest."
