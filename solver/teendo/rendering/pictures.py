"""Deals and trump tables as SVG."""

from collections.abc import Sequence

from teendo.core.cards import SUITS, Hand
from teendo.core.errors import InputError, quoted
from teendo.core.players import check_names
from teendo.core.rules import Rules, quota_mark
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_deal
from teendo.deals.seating import seated
from teendo.rendering import shapes
from teendo.rendering.shapes import BLACK, CARD_HEIGHT, CARD_WIDTH, CHALK, GOLD, GREEN, GREY, PAPER, RED, box, text
from teendo.solving.guarantee_results import Result, TrumpTable

WIDTH, MARGIN = 600, 24
_FAN = 26  # How much of a card shows in a hand.
_PEEK = 24  # How much of a face-down card shows above its pile.
_ROW, _TRUMP_COLUMN = 46, 150
_LONGEST_HEADING = 14


def to_svg(
    subject: str | Deal | TrumpTable, *, game: str | Rules | None = None, players: Sequence[str] | None = None
) -> str:
    """Return a picture of a deal, or of a trump table below its deal. Notebooks show it without being asked."""
    if not isinstance(subject, str | Deal | TrumpTable):
        raise InputError(f"to_svg draws a deal or a trump table, not {quoted(subject)}")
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
    sheet.line(f"{rules.game} · {rules.title}", PAPER, size=18, bold=True)
    for name, value in rules.options.items():
        sheet.line(name.replace("_", " ") + ("" if value is True else f": {value}"), CHALK, size=12)
    _draw_deal(sheet, deal, names)
    if table:
        _draw_table(sheet, table, names)
    return shapes.picture(WIDTH, sheet.y + MARGIN, f"{rules.game}: {deal}", sheet.parts)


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
                self.parts.append(shapes.card(x, self.y, card))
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
            sheet.parts += [shapes.card(x, y - _PEEK, under, face_down=True), shapes.card(x, y, top)]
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
        if trump == table.best:
            parts.append(box(MARGIN + 6, y, width - 12, _ROW, GOLD))
        parts.append(shapes.pip(MARGIN + 14, y + 13, trump, 20))
        parts.append(text(MARGIN + 44, y + (21 if result.discard else 28), trump.word, BLACK, bold=trump == table.best))
        if result.discard:
            put_away = " ".join(card.symbol for card in result.discard)
            parts.append(text(MARGIN + 44, y + 37, f"discard {put_away}", GREY, size=11))
        for seat, x in enumerate(centres):
            parts += _cell(x, y, deal, result, seat)
        y += _ROW
    sheet.parts += parts
    sheet.y = y + 12
    sheet.line("Tricks guaranteed with all cards open. The gold row is the caller's best trump.", CHALK, size=12)
    if deal.is_whole:
        sheet.line("(=) is exactly the quota, (+1) one trick over it, (-1) one short.", CHALK, size=12)


def _cell(x: float, y: float, deal: Deal, result: Result, seat: int) -> list[str]:
    tricks, most, quota = result.guaranteed[seat], result.at_most[seat], deal.rules.quotas[seat]
    words, ink = str(tricks), BLACK
    if deal.is_whole:
        words += f" ({quota_mark(tricks, quota)})"
        ink = GREEN if tricks >= quota else RED
    sure = text(x, y + (21 if most > tricks else 28), words, ink, size=16, bold=True, anchor="middle")
    return [sure, text(x, y + 37, f"at most {most}", GREY, size=11, anchor="middle")] if most > tricks else [sure]
