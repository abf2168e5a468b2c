"""A deal's lines without what surrounds them: chat prefixes, titles, comments and talk."""

import re
from typing import NamedTuple

from teendo.core.errors import InputError, quoted
from teendo.deals.notation import markup

_SUIT_HEADINGS = re.compile(
    r"\W*(?:player|name|seat)?\W*(?:♠|spades)\W+(?:♥|hearts)\W+(?:♦|diamonds)\W+(?:♣|clubs)\W*", re.I
)


class Body(NamedTuple):
    lines: list[str]  #: From the first hand, or its name, to the last.
    titles: list[str]


def unmarked(text: str) -> list[str]:
    """Return the lines without marks. Where several people sent cards, each one's name stands above their hand."""
    lines = [line for line in markup.unmark_all(text.split("\n")) if not _is_left_out(line.text)]
    with_cards = [line for line in lines if markup.holds_cards(line.text)]
    numbers = [line.number for line in with_cards if line.number is not None]
    if numbers != sorted(numbers):
        raise InputError("the hands are numbered out of order: hands go in seat order, from the first leader")
    if len({line.sender for line in with_cards}) < 2:
        return [line.text for line in lines]
    texts: list[str] = []
    last = None
    for line in lines:
        if line.sender != last and markup.holds_cards(line.text):
            texts.append(f"{line.sender}:")
            last = line.sender
        if line.sender is None or markup.could_be_data(line.text) or line.text.endswith(":"):
            texts.append(line.text)
    return texts


def _is_left_out(line: str) -> bool:
    return markup.is_comment(line) or (len(line) < 80 and _SUIT_HEADINGS.fullmatch(line) is not None)


def without_titles(lines: list[str]) -> Body:
    """Take off the prose before and after the hands. The line just above the first hand stays if it is a name."""
    lines = ["" if markup.is_layout(line) else line for line in lines]
    places = [place for place, line in enumerate(lines) if line and not markup.is_title(line)]
    if not places:
        return Body(lines, [])  # It is no deal, and reading it will name the first word that is wrong.
    first, last = places[0], places[-1]
    above, below = [line for line in lines[:first] if line], [line for line in lines[last + 1 :] if line]
    if slips := [line for line in below if markup.count_numbers(line)]:
        return Body([*lines[first : last + 1], *slips], above)
    names_stand_alone = any(line and markup.is_title(line) for line in lines[first:last]) or lines[last].endswith(":")
    if above and (names_stand_alone or above[-1].rstrip().endswith(":") or len(lines[first].strip()) == 1):
        return Body([above[-1], *lines[first : last + 1]], above[:-1])
    return Body(lines[first : last + 1], above)


def check_not_data(lines: list[str]) -> None:
    """Refuse a line beside the hands that says something about the play, since a deal has no place for it."""
    for line in lines:
        if markup.could_be_data(line):
            raise InputError(f"{quoted(line.strip())} is no part of a deal: give it apart, or start it with #")
