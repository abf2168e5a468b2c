"""Cards, hands, players and counts, as every command shows them."""

from collections.abc import Iterable, Sequence

import teendo
from teendo_cli.terminal import safe, styled, table


def player_names(told: teendo.ToldHand) -> tuple[str, ...]:
    """Return a printable name for each seat: those given, or else the seats' roles."""
    return tuple(map(safe, told.players or told.rules.roles))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(chance: float) -> str:
    """Never round a doubt away."""
    return ">99%" if 0.99 < chance < 1 else "<1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def aim_text(need: int, trump: teendo.Suit | None) -> str:
    return f"may take {need}" if trump == teendo.Suit.MISERE else f"needs {need}"


def seat_headers(needs: Sequence[int | None], names: Sequence[str], trump: teendo.Suit | None = None) -> list[str]:
    aims = ("" if need is None else f"\n{aim_text(need, trump)}" for need in needs)
    return list(map(str.__add__, names, aims))


def seat_tricks(needs: Sequence[int | None], tricks: Sequence[int], trump: teendo.Suit | None = None) -> list[str]:
    """Return each seat's tricks with their mark, red if it is down and else green: "4 (-1)"."""
    marks = (need is not None and teendo.quota_mark(own, need, trump) for own, need in zip(tricks, needs, strict=True))
    pairs = zip(tricks, marks, strict=True)
    return [styled(f"{own} ({mark})", "red" if "-" in mark else "green") if mark else str(own) for own, mark in pairs]


def tricks_text(position: teendo.Position, names: Sequence[str]) -> list[str]:
    """Return a line for each trick, the open one included."""
    tricks = [(leader, cards, f", won by {names[winner]}") for leader, cards, winner in position.past_tricks]
    tricks += [(position.leaders[-1], position.trick, "")] * bool(position.trick)
    numbered = enumerate(tricks, start=1)
    return [f"Trick {at}, led by {names[leader]}: {cards_text(cards)}{won}" for at, (leader, cards, won) in numbered]


def suit_text(suit: teendo.Suit) -> str:
    """Return "♥ hearts", or "no trump"."""
    return f"{suit.symbol} {suit.word}" if suit in teendo.SUITS else suit.word


def cards_text(cards: Iterable[teendo.Card]) -> str:
    """Return cards in the order given: "A♥ 10♠"."""
    return " ".join(card.symbol for card in cards)


def holding_text(hand: teendo.Hand, suit: teendo.Suit) -> str:
    """Return one suit of a hand: "♥ A K 10", or "♥ -" for a void."""
    return f"{suit.symbol} {' '.join(card.symbol[:-1] for card in hand.of_suit(suit)) or '-'}"


def hands_table(deal: teendo.Deal, names: Sequence[str]) -> str:
    """Return the hands side by side, with the piles below them and the kitty beside them."""
    headers = [f"{name} (seat {seat})" for seat, name in enumerate(names)]
    groups = [*deal.hands, deal.kitty] if deal.kitty else deal.hands
    rows = [[holding_text(group, suit) for group in groups] for suit in teendo.SUITS]
    if deal.piles:
        rows.append(["\n".join(f"pile: {top.symbol} on {under.symbol}" for top, under in own) for own in deal.piles])
    return table(headers + [deal.rules.kitty_name.capitalize()] * bool(deal.kitty), rows)
