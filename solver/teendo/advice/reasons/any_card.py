"""Reasons that hold for a lead, for a later card of the trick, and some for a card that is put away."""

from teendo.advice.reasons.comparison import Comparison, Kind
from teendo.advice.reasons.words import are_out, does, listed
from teendo.advice.weighing.plans import tricks_left
from teendo.core.cards import Hand, symbols
from teendo.game.actions import Phase


def sure_line(c: Comparison) -> str | None:
    view, (tricks, cards) = c.view, c.hand.sure_line()
    left, need = tricks_left(view), view.needs[view.seat]
    if tricks < 2 or not cards & c.better.card.bit or not (tricks == left or view.won[view.seat] + tricks == need):
        return None
    short = c.worse.fates.chance_of(lambda won: won < tricks)
    if not c.explains(short):
        return None
    prize = "every trick that is left" if tricks == left else f"the {need} that you need"
    risk = f"{c.worse.card.symbol} {does('falls short', short)}"
    return f"{c.better.card.symbol} makes sure of {prize}, however the cards lie, while {risk}"


def may_be_ruffed(c: Comparison) -> str | None:
    card, view = c.worse.card, c.view
    ruffed, suit = c.worse.fates.ruffed(Hand([card])), c.suit_of(card)
    if ruffed < 0.25 or not c.explains(c.gain_with(c.equals(card))):
        return None
    # In 7-8 a card that was turned up since may have refilled the suit.
    void = [seat for seat in c.still_to_play if suit in view.voids[seat] and not view.rules.piles]
    if void:
        who = " and ".join(map(c.name, void))
        return f"{who} {'has' if len(void) == 1 else 'have'} shown out of {suit.word} and may ruff your {card.symbol}"
    count, risk = len(c.out & c.suit_cards(card)), f"{card.symbol} {does('gets ruffed', ruffed)} if you play it now"
    if count > 2 * len(c.still_to_play) + 1:
        return risk
    return f"{'only ' * bool(count)}{are_out(count, suit.word)}, so {risk}"


def higher_card_out(c: Comparison) -> str | None:
    card = c.worse.card
    above, equals = c.out_above(card), c.equals(card)
    if len(above) not in (1, 2) or len(equals) > 1 or c.better.card == card or not c.tops_the_trick(card):
        return None
    now, later = c.wins_now(c.worse), c.better.fates.wins(equals)
    if c.worse.fates.trick_goes_to(Hand(above)) < 0.3 or later - now < 0.15 or not c.explains(later - now):
        return None
    threat = f"{listed(above)} {'is' if len(above) == 1 else 'are'} still out"
    return f"{threat}, so {card.symbol} {does('wins', now)} if you play it now, but {does('wins', later)} if you wait"


def keeps_guard(c: Comparison) -> str | None:
    for small in c.worse.cards - c.better.cards:
        holding = c.holding(small)
        if not holding:
            continue
        top = c.highest_first(holding)[0]
        above = c.out_above(top)
        bared = len(holding - c.worse.cards) <= len(above) < len(holding - c.better.cards)
        if len(above) not in (1, 2) or not bared or top in c.worse.cards | c.better.cards or small in c.equals(top):
            continue
        kept, bare = (side.fates.wins(Hand([top])) for side in (c.better, c.worse))
        if kept - bare >= 0.12 and c.explains(c.gain_with(holding)):
            return f"{small.symbol} guards your {top.symbol}, which can fall under {listed(above)} without it"
    return None


def makes_void(c: Comparison) -> str | None:
    if not (c.mine & c.trumps) - c.better.cards or not c.explains(c.better.fates.ruffs() - c.worse.fates.ruffs()):
        return None
    for card in c.better.cards - c.trumps:
        holding, suit = c.holding(card), c.suit_of(card).word
        if c.view.phase == Phase.SAND:
            holding |= c.view.sand & c.suit_cards(card)
        if holding <= c.better.cards and not holding <= c.worse.cards and c.out & c.suit_cards(card):
            last = f"{card.symbol} is your last {suit[:-1]}" if len(holding) == 1 else None
            gone = f"{last}, and without it" if last else f"without {symbols(holding)} you have no {suit}, so"
            return f"{gone} you can ruff {suit}"
    return None


def turns_a_card(c: Comparison) -> str | None:
    covering = c.view.covering[c.view.seat] if c.view.covering else Hand()
    card, other = c.better.card, c.worse.card
    if card not in covering or other in covering or not c.explains(c.gain_with(c.out)):
        return None
    return f"{card.symbol} turns up the card beneath it, which you cannot use while it is covered"


SURE_LINE = Kind(sure_line, "missing a sure line")
MAY_BE_RUFFED = Kind(may_be_ruffed, "playing into a ruff")
HIGHER_CARD_OUT = Kind(higher_card_out, "playing a high card while a higher one is out")
KEEPS_GUARD = Kind(keeps_guard, "unguarding a high card")
MAKES_VOID = Kind(makes_void, "not emptying a short suit")
TURNS_A_CARD = Kind(turns_a_card, "leaving cards covered")
