"""Deals and trump tables as SVG."""

import textwrap
from collections.abc import Sequence
from html import escape

from teendo.core.cards import SUITS, Card, Hand, Suit
from teendo.core.errors import InputError, of_type
from teendo.core.players import check_names
from teendo.core.rules import Rules, quota_mark
from teendo.deals.deal import Deal
from teendo.deals.notation.any_form import seated
from teendo.deals.notation.parsing import parse_deal
from teendo.solving.results import Result, TrumpTable

WIDTH, MARGIN = 600, 24
_FAN = 26  # How much of a card shows in a hand.
_PEEK = 24  # How much of a face-down card shows above its pile.
_ROW, _TRUMP_COLUMN = 46, 150
_LONGEST_HEADING = 14


def to_svg(
    subject: str | Deal | TrumpTable, *, game: str | Rules | None = None, players: Sequence[str] | None = None
) -> str:
    """Return a picture of a deal, or of a trump table below its deal. Notebooks show it without being asked."""
    of_type(subject, str | Deal | TrumpTable, "to_svg draws a deal or a trump table")
    table = subject if isinstance(subject, TrumpTable) else None
    deal = parse_deal(subject.deal if isinstance(subject, TrumpTable) else subject, game)
    if table and deal.rules != table.deal.rules:
        raise InputError(f"this table was solved under {table.deal.rules!r}, so leave out game")
    rules = deal.rules
    names = check_names(players, rules.seats) if players else deal.players or [f"Seat {n}" for n in range(rules.seats)]
    if table and seated(deal, names) != deal:
        raise InputError(f"the table was solved with {', '.join(deal.players)} in that order")
    deal = seated(deal, names)

    sheet = _Sheet()
    for place, sentence in enumerate(table.verdict(names) if table else ()):
        for words in textwrap.wrap(sentence, 78 if place else 56):
            sheet.line(words, PAPER if place else GOLD, size=14 if place else 18, bold=not place)
    sheet.y += 14 * bool(table)
    sheet.line(f"{rules.game} · {rules.title}", PAPER, size=18, bold=True)
    for name, value in rules.options.items():
        sheet.line(name.replace("_", " ") + ("" if value is True else f": {value}"), CHALK, size=12)
    _draw_deal(sheet, deal, names)
    if table:
        _draw_table(sheet, table, names)
    return picture(WIDTH, sheet.y + MARGIN, f"{rules.game}: {deal}", sheet.parts)


class _Sheet:
    """Parts drawn from the top down."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y = MARGIN - 8

    def line(self, words: str, fill: str, *, size: int = 14, bold: bool = False) -> None:
        self.y += size + 5
        self.parts.append(text(MARGIN, self.y, words, fill, size=size, bold=bold))

    def hand(self, label: str, cards: Hand, *, room_above: int = 0) -> None:
        self.y += 10
        self.line(label, CHALK)
        self.y += 8 + room_above
        x = MARGIN
        for holding in filter(None, map(cards.of_suit, SUITS)):
            for card in holding:
                self.parts.append(_card(x, self.y, card))
                x += _FAN
            x += CARD_WIDTH - _FAN + 6
        self.y += CARD_HEIGHT


def _draw_deal(sheet: _Sheet, deal: Deal, names: Sequence[str]) -> None:
    rules = deal.rules
    for seat, hand in enumerate(deal.hands):
        quota = [f"needs {rules.quotas[seat]}"] if deal.is_whole else []
        label = " · ".join([names[seat], *quota, *(["names trump"] if seat == rules.caller else [])])
        piles = deal.piles[seat] if deal.piles else ()
        sheet.hand(label, hand, room_above=_PEEK if piles else 0)
        for place, (top, under) in enumerate(piles):
            x, y = WIDTH - MARGIN + 8 - (len(piles) - place) * (CARD_WIDTH + 8), sheet.y - CARD_HEIGHT
            sheet.parts += [_card(x, y - _PEEK, under, face_down=True), _card(x, y, top)]
    if deal.kitty:
        sheet.hand(rules.kitty_name.capitalize(), deal.kitty)


def _draw_table(sheet: _Sheet, table: TrumpTable, names: Sequence[str]) -> None:
    deal, width = table.deal, WIDTH - 2 * MARGIN
    column = (width - _TRUMP_COLUMN) / len(names)
    centres = [MARGIN + _TRUMP_COLUMN + column * (seat + 0.5) for seat in range(len(names))]
    y = sheet.y + MARGIN
    parts = [box(MARGIN, y, width, 40 + _ROW * len(table), PAPER, radius=8), text(MARGIN + 14, y + 24, "Trump", GREY)]
    for x, name in zip(centres, names, strict=True):
        heading = name if len(name) <= _LONGEST_HEADING else name[: _LONGEST_HEADING - 1] + "…"
        parts.append(text(x, y + 24, heading, BLACK, bold=True, anchor="middle"))
    y += 34
    for trump, result in table.items():
        if trump == table.call:
            parts.append(box(MARGIN + 6, y, width - 12, _ROW, GOLD))
        parts += [pip(MARGIN + 14, y + 13, trump, 20)] if trump in SUITS else []
        parts.append(text(MARGIN + 44, y + (21 if result.discard else 28), trump.word, BLACK, bold=trump == table.call))
        if result.discard:
            put_away = " ".join(card.symbol for card in result.discard)
            parts.append(text(MARGIN + 44, y + 37, f"discard {put_away}", GREY, size=11))
        for seat, x in enumerate(centres):
            parts.append(_cell(x, y, deal, result, seat))
        y += _ROW
    sheet.parts += parts
    sheet.y = y + 12
    sheet.line("Tricks guaranteed with all cards open. The gold row is the trump to call.", CHALK, size=12)
    if Suit.MISERE in table:
        sheet.line("In misère it is the most that a player can be made to take.", CHALK, size=12)
    if deal.is_whole:
        sheet.line("(=) is exactly the quota, (+1) one trick up, (-1) one down.", CHALK, size=12)


def _cell(x: float, y: float, deal: Deal, result: Result, seat: int) -> str:
    tricks, quota = result.guaranteed[seat], deal.rules.quotas_in(result.trump)[seat]
    ink = {None: BLACK, "sure": GREEN, "short": RED, "depends": GREY}[result.outlook[seat]]
    words = f"{tricks} ({quota_mark(tricks, quota, result.trump)})" if deal.is_whole else str(tricks)
    return text(x, y + 28, words, ink, size=16, bold=True, anchor="middle")


# The SVG that pictures are made of.
#
# Notebooks paste it into their own page, so it has no ids and no style sheet. Suits are paths, which need no font.

FELT, PAPER, SHADED, CHALK = "#17573f", "#fffdf7", "#d5dccf", "#bfdccb"
BLACK, RED, GREEN, GREY, GOLD = "#1c2321", "#c0262d", "#17703f", "#626b66", "#f7e7b4"
CARD_WIDTH, CARD_HEIGHT = 44, 62

# Each fills a square of 20.
_PIPS = {
    Suit.SPADES: "M10 0C7 5 1 8 1 12a4.3 4.3 0 0 0 8 2c0 3-1 4-3 6h8c-2-2-3-3-3-6a4.3 4.3 0 0 0 8-2C19 8 13 5 10 0z",
    Suit.HEARTS: "M10 20C7 14 1 11 1 6a4.6 4.8 0 0 1 9-1.5A4.6 4.8 0 0 1 19 6c0 5-6 8-9 14z",
    Suit.DIAMONDS: "M10 0q3.5 5.5 8 10q-4.5 4.5-8 10q-3.5-5.5-8-10q4.5-4.5 8-10z",
    Suit.CLUBS: "M7.5 8.4a4.5 4.5 0 1 1 5 0a4.5 4.5 0 1 1-1.6 5.6q0 4 3.1 6h-8q3.1-2 3.1-6A4.5 4.5 0 1 1 7.5 8.4z",
}


def picture(width: float, height: float, description: str, parts: list[str]) -> str:
    """Return a whole picture on green felt. It is pure ASCII, so it survives any encoding."""
    whole = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" role="img" font-family="Helvetica, Arial, sans-serif">'
        f"<title>{_as_text(description)}</title>{box(0, 0, width, height, FELT, radius=14)}{''.join(parts)}</svg>"
    )
    return whole.encode("ascii", "xmlcharrefreplace").decode()


def box(x: float, y: float, width: float, height: float, fill: str, *, radius: int = 5, edge: str = "none") -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}" fill="{fill}" stroke="{edge}"/>'
    )


def text(
    x: float, y: float, words: str, fill: str, *, size: int = 14, bold: bool = False, anchor: str = "start"
) -> str:
    style = f'font-size="{size}" font-weight="{700 if bold else 400}" text-anchor="{anchor}" fill="{fill}"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{_as_text(words)}</text>'


def pip(x: float, y: float, suit: Suit, size: int) -> str:
    return f'<path transform="translate({x:g} {y:g}) scale({size / 20:g})" d="{_PIPS[suit]}" fill="{_ink(suit)}"/>'


def _card(x: float, y: float, shown: Card, *, face_down: bool = False) -> str:
    """Return a card that can be read from its left edge or, if it lies face down under another, from its top."""
    parts = [
        box(x, y, CARD_WIDTH, CARD_HEIGHT, SHADED if face_down else PAPER, edge=GREY),
        text(x + 13, y + 18, shown.symbol[:-1], _ink(shown.suit), size=16, bold=True, anchor="middle"),
        pip(x + 25, y + 6, shown.suit, 13) if face_down else pip(x + 5, y + 25, shown.suit, 16),
    ]
    return f"<g><title>{shown.symbol}</title>{''.join(parts)}</g>"


def _ink(suit: Suit) -> str:
    return RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else BLACK


def _as_text(words: str) -> str:
    """Escape markup, and replace the control codes that XML cannot hold at all."""
    return escape("".join(letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in words))
