"""Reasons for playing one card and not another."""

from teendo.advice.reasons.comparison import Comparison, Kind, Said, are_out, does, listed, suit_name
from teendo.core.cards import SUITS, Card, Hand, symbols
from teendo.core.words import counted
from teendo.game.actions import Phase


def sure_line(c: Comparison) -> Said | None:
    view, (tricks, cards) = c.view, c.hand.sure_line()
    left, need = view.tricks_left, view.needs[view.seat]
    if tricks < 2 or not cards & c.better.card.bit or not (tricks == left or view.won[view.seat] + tricks == need):
        return None
    short = c.worse.fates.chance_of(lambda won: won < tricks)
    if not c.explains(short):
        return None
    prize = "every trick that is left" if tricks == left else f"the {need} that you need"
    risk = f"{c.worse.card.symbol} {does('falls short', short)}"
    text = f"{c.better.card.symbol} makes sure of {prize}, however the cards lie, while {risk}"
    return Said(text, tricks=tricks, risk=short)


def may_be_ruffed(c: Comparison) -> Said | None:
    card, view = c.worse.card, c.view
    ruffed, suit = c.worse.fates.ruffed(card), c.suit_of(card)
    if ruffed < 0.25 or not c.gains_by(c.equals(card)):
        return None
    # In 7-8 a card that was turned up since may have refilled the suit.
    void = [seat for seat in c.still_to_play if suit in view.voids[seat] and not view.rules.piles]
    if void:
        who = " and ".join(map(c.name, void))
        text = f"{who} {'has' if len(void) == 1 else 'have'} shown out of {suit.word} and may ruff your {card.symbol}"
        return Said(text, void=void)
    count, risk = len(c.out & c.suit_cards(card)), f"{card.symbol} {does('gets ruffed', ruffed)} if you play it now"
    if count > 2 * len(c.still_to_play) + 1:
        return Said(risk, chance=ruffed)
    return Said(f"{'only ' * bool(count)}{are_out(count, suit.word)}, so {risk}", chance=ruffed, out=count)


def higher_card_out(c: Comparison) -> Said | None:
    card = c.worse.card
    above, equals = c.out_above(card), c.equals(card)
    if len(above) not in (1, 2) or len(equals) > 1 or c.better.card == card or not c.tops_the_trick(card):
        return None
    now, later = c.wins_now(c.worse), c.better.fates.wins(equals)
    if c.worse.fates.trick_goes_to(Hand(above)) < 0.3 or later - now < 0.15 or not c.explains(later - now):
        return None
    threat = f"{listed(above)} {'is' if len(above) == 1 else 'are'} still out"
    text = f"{threat}, so {card.symbol} {does('wins', now)} if you play it now, but {does('wins', later)} if you wait"
    return Said(text, above=above, now=now, later=later)


def keeps_guard(c: Comparison) -> Said | None:
    for small in filter(c.holding, c.worse.cards - c.better.cards):
        top = c.highest_first(holding := c.holding(small))[0]
        above = c.out_above(top)
        bared = len(holding - c.worse.cards) <= len(above) < len(holding - c.better.cards)
        if len(above) not in (1, 2) or not bared or top in c.worse.cards | c.better.cards or small in c.equals(top):
            continue
        kept, bare = c.expects(top)
        if kept - bare >= 0.12 and c.gains_by(holding):
            text = f"{small.symbol} guards your {top.symbol}, which can fall under {listed(above)} without it"
            return Said(text, guard=small, card=top, above=above)
    return None


def makes_void(c: Comparison) -> Said | None:
    if not (c.mine & c.trumps) - c.better.cards or not c.explains(c.better.fates.ruffs() - c.worse.fates.ruffs()):
        return None
    for card in c.better.cards - c.trumps:
        holding, suit = c.holding(card), c.suit_of(card).word
        if c.view.phase == Phase.SAND:
            holding |= c.view.sand & c.suit_cards(card)
        if holding <= c.better.cards and not holding <= c.worse.cards and c.out & c.suit_cards(card):
            last = f"{card.symbol} is your last {suit[:-1]}" if len(holding) == 1 else None
            gone = f"{last}, and without it" if last else f"without {symbols(holding)} you have no {suit}, so"
            return Said(f"{gone} you can ruff {suit}", held=holding)
    return None


def turns_a_card(c: Comparison) -> Said | None:
    covering = c.view.covering[c.view.seat] if c.view.covering else Hand()
    card, other = c.better.card, c.worse.card
    if card not in covering or other in covering or not c.gains_by(c.out):
        return None
    return Said(f"{card.symbol} turns up the card beneath it, which you cannot use while it is covered")


def keeps_it_hidden(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    if card in c.view.hand or other not in c.view.hand & c.holding(card) or not c.gains_by(c.holding(card)):
        return None
    return Said(f"{card.symbol} lies face up, so play it and keep {other.symbol} where it cannot be seen")


SURE_LINE = Kind(sure_line, "missing a sure line")
MAY_BE_RUFFED = Kind(may_be_ruffed, "playing into a ruff")
HIGHER_CARD_OUT = Kind(higher_card_out, "playing a high card while a higher one is out")
KEEPS_GUARD = Kind(keeps_guard, "unguarding a high card")
MAKES_VOID = Kind(makes_void, "not emptying a short suit")
PILES = Kind(turns_a_card, "leaving cards covered"), Kind(keeps_it_hidden, "playing from the hand too soon")


# Reasons for a lead.


def draws_trumps(c: Comparison) -> Said | None:
    card, out, side_cards = c.better.card, c.out & c.trumps, c.mine - c.trumps
    can_draw = 0 < len(out) <= (c.view.rules.seats - 1) * len(c.mine & c.trumps)
    if card not in c.trumps or c.worse.card in c.trumps or not can_draw:
        return None

    def saved(cards: Hand) -> float:
        return c.worse.fates.ruffed(cards) - c.better.fates.ruffed(cards)

    if not c.explains(min(saved(side_cards), c.gain_with(side_cards))):
        return None
    in_danger = max(side_cards, key=lambda own: saved(Hand([own])))
    what = in_danger.symbol if len(c.equals(in_danger)) == 1 else c.suit_of(in_danger).word
    draw = "draw it" if len(out) == 1 else "draw them" if len(out) == 2 else "start drawing them"
    text = f"{are_out(len(out), 'trumps')}: lead {card.symbol} to {draw}, or your {what} may be ruffed"
    return Said(text, out=len(out), card=in_danger)


def top_card_first(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    now, low = c.wins_now(c.better), c.wins_now(c.worse)
    if not c.is_above(card, other) or c.out_above(card) or now - low < 0.3:
        return None
    above, holding = c.out_above(other), c.holding(card)
    falls = c.gain_with(holding - c.equals(card))
    if c.explains(falls) and len(above) <= 2:
        text = f"lead from the top: {listed(above)} may fall under {card.symbol}, but would beat {other.symbol}"
        return Said(text, above=above)
    text = f"lead from the top: {_is_top(c, card)}, while {other.symbol} {does('loses', 1 - low, 'the trick')}"
    return Said(text, chance=low)


def cashes_in_time(c: Comparison) -> Said | None:
    card = c.better.card
    equals = c.equals(card)
    if c.out_above(card) or card in c.trumps or c.wins_now(c.better) < 0.6 or not c.gains_by(equals):
        return None
    if c.explains(c.worse.fates.ruffed(equals) - c.better.fates.ruffed(equals)):
        return Said(f"{_is_top(c, card)}: cash it now, as the suit is likelier to be ruffed if you wait", danger="ruff")
    return Said(f"{_is_top(c, card)}: cash it while you have the lead, or you may not get the chance", danger="lead")


def _is_top(c: Comparison, card: Card) -> str:
    return f"nobody can beat {card.symbol} in {suit_name(c.suit_of(card), c.view.trump)}"


def keeps_trumps(c: Comparison) -> Said | None:
    if c.worse.card not in c.trumps or c.better.card in c.trumps:
        return None
    suits, left = c.view.ranking.suits, c.mine - c.better.card
    lengths = {suit: len(left & suits[suit]) for suit in SUITS if suit != c.view.trump and c.out & suits[suit]}
    fewest = min(lengths.values(), default=2)
    if fewest > 1 or not c.explains(min(c.better.fates.ruffs() - c.worse.fates.ruffs(), c.gain_with(c.trumps))):
        return None
    short = [suit for suit in lengths if lengths[suit] == fewest]
    keep = f"keep your {'trumps' if len(c.mine & c.trumps) > 1 else 'trump'} for ruffing"
    after = f"after {c.better.card.symbol} " if c.suit_of(c.better.card) in short else ""
    holds = f"only {counted(1, short[0].word)}" if fewest else f"no {' or '.join(suit.word for suit in short)}"
    return Said(f"{keep}: {after}you have {holds}", short=short, held=fewest)


def waits_for_the_suit(c: Comparison) -> Said | None:
    other = c.worse.card
    holding = c.holding(other)
    cards = c.highest_first(holding)
    # A high card with a gap above it, which gains from playing last.
    exposed = [own for own in cards if len(c.out_above(own)) in (1, 2)]
    if c.better.card in holding or len(holding) < 2 or not (c.gains_by(holding) and c.gains_by(Hand(exposed))):
        return None
    above, suit = c.out_above(exposed[0]), suit_name(c.suit_of(other), c.view.trump)
    more, fewer = c.expects(holding)
    worth = f"{symbols(cards)} can expect {more:.1f} tricks if you wait, and {fewer:.1f} if you lead {other.symbol}"
    return Said(f"with {listed(above)} still out, leave {suit} alone: {worth}", above=above, more=more, fewer=fewer)


def sets_up_the_suit(c: Comparison) -> Said | None:
    card = c.better.card
    rest = c.holding(card) - card
    if not rest or c.worse.card in rest or not c.gains_by(c.holding(card)):
        return None
    top = c.highest_first(rest)[0]
    stoppers = c.out_above(top)
    driven_out = c.better.fates.trick_goes_to(Hand(stoppers))
    if len(stoppers) > 2 or driven_out < 0.5 or c.better.fates.wins(rest) < 0.3:
        return None
    target = " or ".join(stopper.symbol for stopper in stoppers)
    text = f"{card.symbol} {does('drives out', driven_out, target)}, which helps to set up your {top.symbol}"
    return Said(text, above=stoppers, card=top, chance=driven_out)


def forces_a_trump(c: Comparison) -> Said | None:
    card, forced = c.better.card, c.better.fates.trick_goes_to(c.trumps)
    if card in c.trumps or forced < 0.5 or not c.gains_by(c.trumps):
        return None
    if forced - c.worse.fates.trick_goes_to(c.trumps) < 0.3 and c.worse.card not in c.trumps:
        return None
    own = "trumps take" if len(c.mine & c.trumps) > 1 else "trump takes"
    text = f"{card.symbol} {does('makes', forced, 'someone spend a trump')}, and your own {own} more for it"
    return Said(text, chance=forced)


def winner_can_wait(c: Comparison) -> Said | None:
    other = c.worse.card
    later = c.better.fates.wins(other)
    if c.out_above(other) or len(c.equals(other)) > 1 or later < 0.75 or c.wins_now(c.better) > 0.4:
        return None
    if c.gain_with(other) < -0.2 or len(c.mine) < 3:
        return None
    text = f"{other.symbol} can wait, as it {does('wins', later, 'later')}: keep it to get the lead back"
    return Said(text, later=later)


def leads_low(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    if not c.is_stronger(other, card) or not c.out_above(other) or not c.gains_by(c.holding(card)):
        return None
    if c.wins_now(c.worse) > 0.5:
        return None
    loses = does("loses", 1 - c.wins_now(c.worse), "this trick")
    return Said(f"lead low: {other.symbol} {loses}, and the suit takes more if you keep it", chance=c.wins_now(c.worse))


def gives_up_the_lead(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    holding = c.holding(other)
    if card in holding or c.wins_now(c.better) > 0.5 or not c.gains_by(holding):
        return None
    (more, fewer), held = c.expects(holding), symbols(c.highest_first(holding))
    worth = f"{held} can expect {more:.1f} tricks if you wait, and {fewer:.1f} if you lead {other.symbol}"
    return Said(f"give up the lead with {card.symbol}: {worth}", more=more, fewer=fewer)


def now_or_never(c: Comparison) -> Said | None:
    card, now = c.better.card, c.wins_now(c.better)
    later = c.worse.fates.wins(card)
    if len(c.equals(card)) > 1 or now < 0.4 or not c.explains(now - later):
        return None
    return Said(f"{card.symbol} {does('wins', now)} if you lead it now, but {does('wins', later)} later", later=later)


def works_on_the_suit(c: Comparison) -> Said | None:
    card, holding = c.better.card, c.holding(c.better.card)
    if c.worse.card in holding or len(holding) < 2 or not c.gains_by(holding):
        return None
    (more, fewer), suit = c.expects(holding), suit_name(c.suit_of(card), c.view.trump)
    worth = f"{symbols(c.highest_first(holding))} can expect {more:.1f} tricks that way, and {fewer:.1f} if you wait"
    return Said(f"play {suit} while you have the lead: {worth}", more=more, fewer=fewer)


# Reasons for a card that is played to a trick which another has led.


def _both_lose(c: Comparison) -> bool:
    return not (c.tops_the_trick(c.better.card) or c.tops_the_trick(c.worse.card))


def _wins_more_now(c: Comparison) -> bool:
    return c.wins_now(c.better) >= 0.5 and c.wins_now(c.better) - c.wins_now(c.worse) >= 0.25


def _wins_this_trick(c: Comparison) -> str:
    sure = c.surely_wins(c.better.card)
    return "wins this trick for certain" if sure else does("wins", c.wins_now(c.better), "this trick")


def _is_ruff(c: Comparison, card: Card) -> bool:
    return card in c.trumps and c.view.trick[0] not in c.trumps


def ruffs(c: Comparison) -> Said | None:
    if not (_is_ruff(c, c.better.card) and c.worse.card not in c.trumps and _wins_more_now(c)):
        return None
    led = c.suit_of(c.view.trick[0]).word
    return Said(f"you have no {led} to play, so ruff: {c.better.card.symbol} {_wins_this_trick(c)}")


def takes_the_trick(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    if not _wins_more_now(c) or c.tops_the_trick(other):
        return None
    later = c.worse.fates.wins(card)
    if len(c.equals(card)) == 1 and c.wins_now(c.better) - later >= 0.2:
        return Said(f"{card.symbol} {_wins_this_trick(c)}, but if you keep it, it {does('wins', later)}", later=later)
    return Said(f"{card.symbol} {_wins_this_trick(c)}, and {other.symbol} gives it away")


def plays_high_enough(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    if not (_wins_more_now(c) and c.tops_the_trick(other) and c.is_above(card, other)):
        return None
    beaten = does("beats", 1 - c.wins_now(c.worse), other.symbol)
    text = f"{c.name(c.still_to_play[0])} plays after you and {beaten}, while {card.symbol} {_wins_this_trick(c)}"
    return Said(text, seat=c.still_to_play[0])


def wins_cheaply(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    is_enough = c.wins_now(c.better) >= max(0.5, c.wins_now(c.worse) - 0.5)
    if not (c.is_stronger(other, card) and is_enough and c.gains_by(c.holding(card))):
        return None
    return Said(f"{card.symbol} is enough: it {_wins_this_trick(c)}, and keeps {other.symbol} for a later one")


def cannot_win(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    if not (_both_lose(c) and c.is_stronger(other, card) and c.gains_by(c.holding(other))):
        return None
    best = c.view.trick[c.view.ranking.winner(c.view.trick)]
    return Said(f"{other.symbol} cannot beat {best.symbol}, so play low and keep it for a later trick", card=best)


def throws_a_winner(c: Comparison) -> Said | None:
    card, other, holding = c.better.card, c.worse.card, c.holding(c.worse.card)
    if not _both_lose(c) or card in c.suit_cards(other) or not c.gains_by(holding):
        return None
    kept = c.better.fates.wins(other)
    if kept >= 0.25 and len(c.equals(other)) == 1:
        text = f"throw {card.symbol} and keep {other.symbol}, which {does('wins', kept, 'a later trick')}"
        return Said(text, later=kept)
    more, fewer = c.expects(holding)
    suit = suit_name(c.suit_of(other), c.view.trump)
    worth = f"they can expect {more:.1f} tricks with {other.symbol}, and {fewer:.1f} without"
    return Said(f"throw {card.symbol} and keep your {suit}: {worth}", more=more, fewer=fewer)


def saves_the_trump(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    if not _is_ruff(c, other) or card in c.trumps or not c.tops_the_trick(other):
        return None
    overruffed = 1 - c.wins_now(c.worse)
    if overruffed >= 0.3 and c.gains_by(c.trumps):
        text = f"{c.name(c.still_to_play[0])} plays after you and {does('overruffs', overruffed, other.symbol)}"
        return Said(text, seat=c.still_to_play[0], chance=overruffed)
    if c.gains_by(c.trumps):
        more, fewer = c.expects(c.trumps)
        worth = f"{symbols(c.highest_first(c.holding(other)))} can expect {more:.1f} tricks if you keep them together"
        text = f"throw {card.symbol}: {worth}, and {fewer:.1f} if you ruff with {other.symbol}"
        return Said(text, more=more, fewer=fewer) if len(c.holding(other)) > 1 else None
    if overruffed < 0.3 and abs(c.gain_with(c.trumps)) < 0.2 and c.worse.fates.wins(card) < 0.3:
        return Said(f"your trumps take about as many tricks without this ruff, so throw a loser instead: {card.symbol}")
    return None


def holds_up(c: Comparison) -> Said | None:
    card, other = c.better.card, c.worse.card
    if not c.is_stronger(other, card) or c.wins_now(c.worse) < 0.7 or c.wins_now(c.better) > 0.3:
        return None
    later = c.better.fates.wins(other)
    if later < 0.75 or c.gain_with(c.holding(card)) < -0.2:
        return None
    text = f"{other.symbol} can wait, as it {does('wins', later, 'a later trick')}, and ducking spares you the lead"
    return Said(text, later=later)


WINS_CHEAPLY = Kind(wins_cheaply, "winning with a higher card than is needed")
FOR_A_LEAD = (
    SURE_LINE,
    MAY_BE_RUFFED,
    Kind(draws_trumps, "not drawing trumps"),
    HIGHER_CARD_OUT,
    Kind(top_card_first, "leading low from a winner"),
    Kind(cashes_in_time, "not cashing a winner in time"),
    Kind(keeps_trumps, "leading trumps that are needed for ruffing"),
    KEEPS_GUARD,
    Kind(waits_for_the_suit, "opening a suit that is better left to others"),
    MAKES_VOID,
    Kind(sets_up_the_suit, "not setting up a suit"),
    Kind(leads_low, "playing a high card while a higher one is out"),
    WINS_CHEAPLY,
    *PILES,
    Kind(forces_a_trump, "not making the others spend trumps"),
    Kind(winner_can_wait, "cashing winners too soon"),
    Kind(gives_up_the_lead, "opening a suit that is better left to others"),
    Kind(now_or_never, "not cashing a winner in time"),
    Kind(works_on_the_suit, "not setting up a suit"),
)
FOR_A_LATER_CARD = (
    Kind(ruffs, "not ruffing"),
    Kind(takes_the_trick, "ducking a trick that could be won"),
    Kind(plays_high_enough, "playing too low in the middle"),
    Kind(cannot_win, "wasting a high card on a lost trick"),
    MAY_BE_RUFFED,
    WINS_CHEAPLY,
    HIGHER_CARD_OUT,
    Kind(saves_the_trump, "ruffing when it gains nothing"),
    KEEPS_GUARD,
    Kind(throws_a_winner, "throwing away a useful card"),
    MAKES_VOID,
    *PILES,
    Kind(holds_up, "taking a trick too soon"),
    SURE_LINE,
)
