"""Reasons for a card that is played to a trick which another has led."""

from teendo.advice.reasons import any_card
from teendo.advice.reasons.comparison import Comparison, Kind
from teendo.advice.reasons.words import does, suit_name
from teendo.core.cards import Card, Hand


def _winning(c: Comparison) -> Card:
    return c.view.trick[c.view.ranking.winner(c.view.trick)]


def _wins_more_now(c: Comparison) -> bool:
    return c.wins_now(c.better) >= 0.5 and c.wins_now(c.better) - c.wins_now(c.worse) >= 0.25


def _wins_this_trick(c: Comparison) -> str:
    sure = c.surely_wins(c.better.card)
    return "wins this trick for certain" if sure else does("wins", c.wins_now(c.better), "this trick")


def _is_ruff(c: Comparison, card: Card) -> bool:
    return card in c.trumps and c.view.trick[0] not in c.trumps


def ruffs(c: Comparison) -> str | None:
    if not (_is_ruff(c, c.better.card) and c.worse.card not in c.trumps and _wins_more_now(c)):
        return None
    led = c.suit_of(c.view.trick[0]).word
    return f"you have no {led} to play, so ruff: {c.better.card.symbol} {_wins_this_trick(c)}"


def takes_the_trick(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if not _wins_more_now(c) or c.tops_the_trick(other):
        return None
    later = c.worse.fates.wins(Hand([card]))
    if len(c.equals(card)) == 1 and c.wins_now(c.better) - later >= 0.2:
        return f"{card.symbol} {_wins_this_trick(c)}, but if you keep it, it {does('wins', later)}"
    return f"{card.symbol} {_wins_this_trick(c)}, and {other.symbol} gives it away"


def plays_high_enough(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if not (_wins_more_now(c) and c.tops_the_trick(other) and c.is_above(card, other)):
        return None
    beaten = does("beats", 1 - c.wins_now(c.worse), other.symbol)
    return f"{c.name(c.still_to_play[0])} plays after you and {beaten}, while {card.symbol} {_wins_this_trick(c)}"


def wins_cheaply(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if not c.is_stronger(other, card) or c.wins_now(c.better) < max(0.5, c.wins_now(c.worse) - 0.5):
        return None
    if not c.explains(c.gain_with(c.holding(card))):
        return None
    return f"{card.symbol} is enough: it {_wins_this_trick(c)}, and keeps {other.symbol} for a later one"


def cannot_win(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if c.tops_the_trick(other) or c.tops_the_trick(card) or not c.is_stronger(other, card):
        return None
    if not c.explains(c.gain_with(c.holding(other))):
        return None
    return f"{other.symbol} cannot beat {_winning(c).symbol}, so play low and keep it for a later trick"


def throws_a_winner(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if c.tops_the_trick(other) or c.tops_the_trick(card) or card in c.suit_cards(other):
        return None
    holding = c.holding(other)
    if not c.explains(c.gain_with(holding)):
        return None
    kept = c.better.fates.wins(Hand([other]))
    if kept >= 0.25 and len(c.equals(other)) == 1:
        return f"throw {card.symbol} and keep {other.symbol}, which {does('wins', kept, 'a later trick')}"
    more, fewer = (side.fates.wins(holding) for side in (c.better, c.worse))
    suit = suit_name(c.suit_of(other), c.view.trump)
    worth = f"they can expect {more:.1f} tricks with {other.symbol}, and {fewer:.1f} without"
    return f"throw {card.symbol} and keep your {suit}: {worth}"


def saves_the_trump(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if not _is_ruff(c, other) or card in c.trumps or not c.tops_the_trick(other):
        return None
    overruffed = 1 - c.wins_now(c.worse)
    if overruffed >= 0.3 and c.explains(c.gain_with(c.trumps)):
        return f"{c.name(c.still_to_play[0])} plays after you and {does('overruffs', overruffed, other.symbol)}"
    if overruffed < 0.3 and abs(c.gain_with(c.trumps)) < 0.2 and c.worse.fates.wins(Hand([card])) < 0.3:
        return f"your trumps take about as many tricks without this ruff, so throw a loser instead: {card.symbol}"
    return None


def holds_up(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if not c.is_stronger(other, card) or c.wins_now(c.worse) < 0.7 or c.wins_now(c.better) > 0.3:
        return None
    later = c.better.fates.wins(Hand([other]))
    if later < 0.75 or c.gain_with(c.holding(card)) < -0.2:
        return None
    return f"{other.symbol} can wait, as it {does('wins', later, 'a later trick')}, and ducking spares you the lead"


KINDS = (
    Kind(ruffs, "not ruffing"),
    Kind(takes_the_trick, "ducking a trick that could be won"),
    Kind(plays_high_enough, "playing too low in the middle"),
    Kind(cannot_win, "wasting a high card on a lost trick"),
    any_card.MAY_BE_RUFFED,
    Kind(wins_cheaply, "winning with a higher card than is needed"),
    any_card.HIGHER_CARD_OUT,
    Kind(saves_the_trump, "ruffing when it gains nothing"),
    any_card.KEEPS_GUARD,
    Kind(throws_a_winner, "throwing away a useful card"),
    any_card.MAKES_VOID,
    any_card.TURNS_A_CARD,
    Kind(holds_up, "taking a trick too soon"),
    any_card.SURE_LINE,
)
