"""Reasons for a lead."""

from teendo.advice.reasons import any_card
from teendo.advice.reasons.comparison import Comparison, Kind
from teendo.advice.reasons.words import are_out, does, listed, suit_name
from teendo.core.cards import SUITS, Card, Hand, symbols


def draws_trumps(c: Comparison) -> str | None:
    card, out, side_cards = c.better.card, c.out & c.trumps, c.mine - c.trumps
    if card not in c.trumps or c.worse.card in c.trumps or not out:
        return None

    def saved(cards: Hand) -> float:
        return c.worse.fates.ruffed(cards) - c.better.fates.ruffed(cards)

    if not c.explains(min(saved(side_cards), c.gain_with(side_cards))):
        return None
    in_danger = max(side_cards, key=lambda own: saved(Hand([own])))
    what = in_danger.symbol if len(c.equals(in_danger)) == 1 else c.suit_of(in_danger).word
    draw = "draw it" if len(out) == 1 else "draw them" if len(out) == 2 else "start drawing them"
    return f"{are_out(len(out), 'trumps')}: lead {card.symbol} to {draw}, or your {what} may be ruffed"


def top_card_first(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    now, low = c.wins_now(c.better), c.wins_now(c.worse)
    if not c.is_above(card, other) or c.out_above(card) or now - low < 0.3:
        return None
    above, holding = c.out_above(other), c.holding(card)
    falls = c.gain_with(holding - c.equals(card))
    if c.explains(falls) and len(above) <= 2:
        return f"lead from the top: {listed(above)} may fall under {card.symbol}, but would beat {other.symbol}"
    return f"lead from the top: {_is_top(c, card)}, while {other.symbol} {does('loses', 1 - low, 'the trick')}"


def cashes_in_time(c: Comparison) -> str | None:
    card = c.better.card
    equals = c.equals(card)
    if c.out_above(card) or card in c.trumps or c.wins_now(c.better) < 0.6 or not c.explains(c.gain_with(equals)):
        return None
    if c.explains(c.worse.fates.ruffed(equals) - c.better.fates.ruffed(equals)):
        return f"{_is_top(c, card)}: cash it now, as the suit is likelier to be ruffed if you wait"
    return f"{_is_top(c, card)}: cash it while you have the lead, or you may not get the chance"


def _is_top(c: Comparison, card: Card) -> str:
    return f"nobody can beat {card.symbol} in {suit_name(c.suit_of(card), c.view.trump)}"


def keeps_trumps(c: Comparison) -> str | None:
    if c.worse.card not in c.trumps or c.better.card in c.trumps:
        return None
    if not c.explains(min(c.better.fates.ruffs() - c.worse.fates.ruffs(), c.gain_with(c.trumps))):
        return None
    suits, left = c.view.ranking.suits, c.mine - c.better.card
    short = [suit.word for suit in SUITS if suit != c.view.trump and not left & suits[suit] and c.out & suits[suit]]
    keep = f"keep your {'trumps' if len(c.mine & c.trumps) > 1 else 'trump'} for ruffing"
    if not short:
        return f"{keep}, since leading {c.worse.card.symbol} leaves you fewer ruffs"
    after = f"after {c.better.card.symbol} " if c.suit_of(c.better.card).word in short else ""
    return f"{keep}: {after}you have no {' or '.join(short)}"


def waits_for_the_suit(c: Comparison) -> str | None:
    other = c.worse.card
    holding = c.holding(other)
    cards = c.highest_first(holding)
    # A high card with a gap above it, which gains from playing last.
    exposed = [own for own in cards if len(c.out_above(own)) in (1, 2)]
    if c.better.card in holding or len(holding) < 2 or not exposed or not c.explains(c.gain_with(holding)):
        return None
    if not c.explains(c.gain_with(Hand(exposed))):
        return None
    above, suit = c.out_above(exposed[0]), suit_name(c.suit_of(other), c.view.trump)
    more, fewer = (side.fates.wins(holding) for side in (c.better, c.worse))
    worth = f"{symbols(cards)} can expect {more:.1f} tricks if you wait, and {fewer:.1f} if you lead {other.symbol}"
    return f"with {listed(above)} still out, leave {suit} alone: {worth}"


def sets_up_the_suit(c: Comparison) -> str | None:
    card = c.better.card
    rest = c.holding(card) - card
    if not rest or c.worse.card in rest or not c.explains(c.gain_with(c.holding(card))):
        return None
    top = c.highest_first(rest)[0]
    stoppers = c.out_above(top)
    driven_out = c.better.fates.trick_goes_to(Hand(stoppers))
    if len(stoppers) > 2 or driven_out < 0.5 or c.better.fates.wins(rest) < 0.3:
        return None
    target = " or ".join(stopper.symbol for stopper in stoppers)
    return f"{card.symbol} {does('drives out', driven_out, target)}, which helps to set up your {top.symbol}"


def forces_a_trump(c: Comparison) -> str | None:
    card, forced = c.better.card, c.better.fates.trick_goes_to(c.trumps)
    if card in c.trumps or forced < 0.5 or not c.explains(c.gain_with(c.trumps)):
        return None
    if forced - c.worse.fates.trick_goes_to(c.trumps) < 0.3 and c.worse.card not in c.trumps:
        return None
    own = "trumps take" if len(c.mine & c.trumps) > 1 else "trump takes"
    return f"{card.symbol} {does('makes', forced, 'someone spend a trump')}, and your own {own} more for it"


def winner_can_wait(c: Comparison) -> str | None:
    other = c.worse.card
    later = c.better.fates.wins(Hand([other]))
    if c.out_above(other) or len(c.equals(other)) > 1 or later < 0.75 or c.wins_now(c.better) > 0.4:
        return None
    if c.gain_with(Hand([other])) < -0.2 or len(c.mine) < 3:
        return None
    return f"{other.symbol} can wait, as it {does('wins', later, 'later')}: keep it to get the lead back"


def leads_low(c: Comparison) -> str | None:
    card, other = c.better.card, c.worse.card
    if not c.is_stronger(other, card) or not c.out_above(other) or not c.explains(c.gain_with(c.holding(card))):
        return None
    if c.wins_now(c.worse) > 0.5:
        return None
    loses = does("loses", 1 - c.wins_now(c.worse), "this trick")
    return f"lead low: {other.symbol} {loses}, and the suit takes more if you keep it"


KINDS = (
    any_card.SURE_LINE,
    any_card.MAY_BE_RUFFED,
    Kind(draws_trumps, "not drawing trumps"),
    any_card.HIGHER_CARD_OUT,
    Kind(top_card_first, "leading low from a winner"),
    Kind(cashes_in_time, "not cashing a winner in time"),
    Kind(keeps_trumps, "leading trumps that are needed for ruffing"),
    any_card.KEEPS_GUARD,
    Kind(waits_for_the_suit, "opening a suit that is better left to others"),
    any_card.MAKES_VOID,
    Kind(sets_up_the_suit, "not setting up a suit"),
    Kind(leads_low, "playing a high card while a higher one is out"),
    any_card.TURNS_A_CARD,
    Kind(forces_a_trump, "not making the others spend trumps"),
    Kind(winner_can_wait, "cashing winners too soon"),
)
