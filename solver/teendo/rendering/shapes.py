"""The SVG that pictures are made of.

Notebooks paste it into their own page, so it has no ids and no style sheet. Suits are paths, which need no font.
"""

from html import escape

from teendo.core.cards import Card, Suit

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


def card(x: float, y: float, shown: Card, *, face_down: bool = False) -> str:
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
