"""Reasons for a call, for full caught, and for the cards that are handed back, given or discarded."""

from teendo.advice.plans import price_of
from teendo.advice.reasons import play
from teendo.advice.reasons.comparison import Comparison, Kind, Said, Tried, does, listed
from teendo.core.cards import SUITS, Suit, symbols
from teendo.core.words import counted, number
from teendo.game.actions import PASS, Phase
from teendo.game.view import View


def _suit_called(side: Tried) -> Suit | None:
    return suit if (suit := side.plan[0].suit) in SUITS else None


def worth_spending(c: Comparison) -> Said | None:
    """For a choice between contracts of different kinds, which have different prices."""
    (now, price), (other_now, other_price) = (_gain_and_price(c.view, side) for side in (c.better, c.worse))
    call, other = (side.plan[0].subject for side in (c.better, c.worse))
    if not c.view.rules.each_contract_once or (_suit_called(c.better) and _suit_called(c.worse)):
        return None
    if now - price <= other_now - other_price:
        return None
    facts = {"now": (now, other_now), "price": (price, other_price)}
    if now > other_now:
        text = f"these cards suit {call}, with {now:+.1f} to expect, where {other} would bring {other_now:+.1f}"
        return Said(text, **facts)
    kept = f"keeping {other} for a later hand is worth {other_price - price:.1f} more"
    return Said(f"calling {call} brings {other_now - now:.1f} less than {other} now, but {kept}", **facts)


def _gain_and_price(view: View, side: Tried) -> tuple[float, float]:
    contract = side.plan[0].suit or Suit.NO_TRUMP
    return contract.sign * (side.fates.wins() - view.rules.quotas_in(contract)[view.seat]), price_of(view, side.plan)


def longer_suit(c: Comparison) -> Said | None:
    suit, other = _suit_called(c.better), _suit_called(c.worse)
    if not suit or not other:
        return None
    long, short = c.mine.of_suit(suit), c.mine.of_suit(other)
    if len(long) <= len(short):
        return None
    lengths = f"you hold {counted(len(long), suit.word)} and {'only ' * bool(short)}{counted(len(short), other.word)}"
    ace = next((card for card in short if card.rank == 14 and c.better.fates.wins(card) >= 0.75), None)
    if ace:
        text = f"{lengths}: call the longer suit, as {ace.symbol} usually wins even when it is not a trump"
        return Said(text, long=len(long), short=len(short), ace=ace)
    return Said(f"{lengths}, and the longer suit makes the better trump", long=len(long), short=len(short))


def stronger_suit(c: Comparison) -> Said | None:
    suit, other = _suit_called(c.better), _suit_called(c.worse)
    if not suit or not other:
        return None
    strong, weak = c.mine.of_suit(suit), c.mine.of_suit(other)
    if not strong or not weak:
        return None
    gained, lost = c.gain_with(strong), -c.gain_with(weak)
    if not c.explains(gained - lost):
        return None
    less = f"only {lost:.1f}" if lost >= 0.05 else "nothing"
    text = f"being trumps adds {gained:.1f} tricks to your {symbols(strong)}, but {less} to your {symbols(weak)}"
    return Said(text, gained=gained, lost=lost)


def defers(c: Comparison) -> Said | None:
    other = _suit_called(c.worse)
    if c.better.plan[0].verb != "defer" or not other or len(held := c.mine.of_suit(other)) > 2:
        return None
    few = f"{'only ' * bool(held)}{counted(len(held), other.word)}"
    return Said(f"with {few}, you do better to let the next three cards choose the trump", held=held)


def names_a_suit(c: Comparison) -> Said | None:
    suit = _suit_called(c.better)
    if c.worse.plan[0].verb != "defer" or not suit or len(held := c.mine.of_suit(suit)) < 2:
        return None
    return Said(f"you already hold {symbols(held)}, and deferring may make a weaker suit trump", held=held)


def full_caught(c: Comparison) -> Said | None:
    tricks, side = c.view.rules.tricks, c.better if _suit_called(c.better) else c.worse
    suit, chance = _suit_called(side), side.fates.chance_of(lambda won: won == tricks)
    if not suit or (side is c.better and chance < 0.35):
        return None
    made = f"with {suit.word} as trump you {does('take', chance, f'all {number(tricks)}')}"
    text = f"{made}, which is worth the risk" if side is c.better else f"full caught needs every trick, and {made}"
    return Said(text, chance=chance)


def keeps_a_trump(c: Comparison) -> Said | None:
    lost = (c.worse.cards - c.better.cards) & c.trumps
    if not lost or c.better.cards & c.trumps or not c.gains_by(c.trumps):
        return None
    more, fewer = c.expects(c.trumps)
    what, them = ("is a trump", "it") if len(lost) == 1 else ("are trumps", "them")
    text = f"{listed(lost)} {what}: your trumps can expect {more:.1f} tricks with {them}, and only {fewer:.1f} without"
    return Said(text, trumps=lost, more=more, fewer=fewer)


def keeps_a_winner(c: Comparison) -> Said | None:
    lost = c.worse.cards - c.better.cards
    for card in sorted(lost, key=lambda card: -c.better.fates.wins(card)):
        kept, left = c.better.fates.wins(card), c.worse.fates.wins(card)
        if kept - left >= 0.3 and c.explains(min(c.gain_with(c.suit_cards(card)), c.gain_with(c.equals(card) | card))):
            return Said(f"{card.symbol} is worth keeping: it {does('wins', kept, 'a trick')}", card=card, chance=kept)
    return None


def keeps_a_long_suit(c: Comparison) -> Said | None:
    card = max(c.worse.cards - c.better.cards, key=lambda card: c.gain_with(c.suit_cards(card)), default=None)
    if not card or len(c.holding(card)) < 3 or not c.gains_by(c.suit_cards(card)):
        return None
    (more, fewer), lost = c.expects(c.suit_cards(card)), (c.worse.cards - c.better.cards) & c.suit_cards(card)
    worth = f"your {card.suit.word} can expect {more:.1f} tricks with {listed(lost)}, and {fewer:.1f} without"
    return Said(f"keep a long suit whole: {worth}", cards=lost, more=more, fewer=fewer)


def takes_the_sand(c: Comparison) -> Said | None:
    kept = c.view.sand - c.better.cards
    if c.worse.plan != (PASS,) or not kept:
        return None
    card = max(kept, key=lambda card: c.better.fates.wins(card))
    chance = c.better.fates.wins(card)
    if chance < 0.3 or not c.gains_by(c.suit_cards(card)):
        return None
    wins = does("wins", chance, "a trick")
    text = f"{card.symbol} from the sand {wins}, and you can put away {listed(c.better.cards)}"
    return Said(text, card=card, chance=chance)


def gets_a_reply(c: Comparison) -> Said | None:
    if not (extra := c.better.cards - c.worse.cards):
        return None
    debtor = c.name(c.view.debts[0].debtor)
    card = max(extra, key=lambda card: c.gain_with(c.out & c.suit_cards(card)))
    tricks = c.gain_with(c.out & c.suit_cards(card))
    given, others = (len(side.cards & c.suit_cards(card)) for side in (c.better, c.worse))
    if given <= others or not c.explains(tricks):
        return None
    (more, fewer), best = c.expects(c.suit_cards(card)), "next best" if others else "best"
    worth = f"your {card.suit.word} can then expect {more:.1f} tricks, not {fewer:.1f}"
    text = f"for {card.symbol}, {debtor} must give you back their {best} {card.suit.word[:-1]}: {worth}"
    return Said(text, card=card, more=more, fewer=fewer)


_CALLS = (
    Kind(worth_spending, "spending the wrong contract"),
    Kind(longer_suit, "calling a short suit"),
    Kind(stronger_suit, "calling the wrong suit"),
    Kind(defers, "calling on too little"),
    Kind(names_a_suit, "deferring with a good suit"),
)
_PARTING = (
    Kind(keeps_a_trump, "parting with a trump"),
    Kind(keeps_a_winner, "parting with a winner"),
    play.KEEPS_GUARD,
)
_SHAPING = (*_PARTING, play.MAKES_VOID, Kind(keeps_a_long_suit, "shortening a long suit"))
KINDS = {
    Phase.TRUMP: _CALLS,
    Phase.CAUGHT: (Kind(full_caught, "misjudging full caught"),),
    Phase.RETURN: _SHAPING,
    Phase.GIVE: (*_PARTING, Kind(gets_a_reply, "getting too little from the exchange")),
    Phase.SAND: (Kind(takes_the_sand, "leaving the sand"), *_SHAPING),
    Phase.DISCARD: _SHAPING,
}
