"""Reasons for a card or a discard in misère, where a gain is a trick that is not taken."""

from teendo.advice.reasons.comparison import Comparison, Kind, Said, does, listed
from teendo.core.cards import Hand, symbols


def ducks(c: Comparison) -> Said | None:
    now, instead = c.wins_now(c.better), c.wins_now(c.worse)
    if instead - now < 0.3 or not c.explains(instead - now):
        return None
    safe = "cannot win it" if not c.tops_the_trick(c.better.card) else does("wins", now)
    text = f"{c.worse.card.symbol} {does('wins', instead, 'this trick')}, while {c.better.card.symbol} {safe}"
    return Said(text, chance=instead)


def sheds_a_winner(c: Comparison) -> Said | None:
    card = max(c.better.cards - c.worse.cards, key=lambda card: c.gain_with(c.equals(card)))
    later = c.worse.fates.wins(card)
    if later - c.better.fates.wins(card) < 0.25 or not c.gains_by(c.holding(card)):
        return None
    text = f"get rid of {card.symbol} now: if you keep it, it {does('wins', later, 'a trick')}"
    return Said(text, card=card, later=later)


def keeps_a_low_card(c: Comparison) -> Said | None:
    card = max(c.worse.cards - c.better.cards, key=lambda card: c.gain_with(c.holding(card)))
    higher = Hand(own for own in c.holding(card) if c.is_stronger(own, card))
    if not higher or not c.gains_by(c.holding(card)):
        return None
    fewer, more = c.expects(c.holding(card))
    worth = f"your {card.suit.word} can expect {fewer:.1f} tricks with it, and {more:.1f} without"
    return Said(f"keep {card.symbol} to duck with: {worth}", card=card, fewer=fewer, more=more)


def clears_a_suit(c: Comparison) -> Said | None:
    for card in c.better.cards:
        holding = c.holding(card)
        if holding <= c.better.cards and not holding <= c.worse.cards and c.out & c.suit_cards(card):
            text = f"without {symbols(holding)} you have no {card.suit.word}, and can throw high cards on that suit"
            return Said(text, held=holding) if c.gains_by(c.mine - holding) else None
    return None


def keeps_an_exit(c: Comparison) -> Said | None:
    lowest = (card for card in c.worse.cards - c.better.cards if min(c.holding(card)) in c.equals(card))
    exits = [card for card in lowest if 2 * len(c.out_above(card)) > len(c.out & c.suit_cards(card))]
    if not exits or not c.gains_by(c.mine - Hand(exits)) or c.better.fates.wins(Hand(exits)) > 0.3:
        return None
    return Said(f"keep {listed(exits)} for losing the lead, or you may be left to win the later tricks", cards=exits)


def works_the_danger_off(c: Comparison) -> Said | None:
    card = max(c.better.cards - c.worse.cards, key=lambda card: c.gain_with(c.holding(card)))
    if not c.out & c.suit_cards(card) or not c.gains_by(c.holding(card)):
        return None
    (fewer, more), held = c.expects(c.holding(card)), symbols(c.holding(card))
    worth = f"{held} can expect {fewer:.1f} tricks that way, and {more:.1f} after {c.worse.card.symbol}"
    if c.is_above(c.worse.card, card):
        text = f"play {card.symbol}, and keep {c.worse.card.symbol} to throw on a trick that is lost or won anyway"
    else:
        text = f"part with {card.symbol} while the others still hold {card.suit.word}"
    return Said(f"{text}: {worth}", fewer=fewer, more=more)


FOR_A_DISCARD = (
    Kind(sheds_a_winner, "holding on to a high card in misère"),
    Kind(keeps_a_low_card, "wasting a low card in misère"),
    Kind(clears_a_suit, "not emptying a short suit"),
)
FOR_A_CARD = (
    *FOR_A_DISCARD[:2],
    Kind(ducks, "winning a trick that could be ducked"),
    *FOR_A_DISCARD[2:],
    Kind(keeps_an_exit, "wasting a low card in misère"),
    Kind(works_the_danger_off, "holding on to a high card in misère"),
)
