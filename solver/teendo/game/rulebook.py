"""The rules in force, in words. Every sentence is made from the `Rules`, so it follows the options."""

from collections.abc import Iterator

from teendo.core.cards import Suit
from teendo.core.rules import OPTIONS, Rules, format_value
from teendo.game.standing import TEN_TRICK_BONUS

_EXCHANGE_ORDERS = {
    "last_quota": "had the higher quota in the last hand",
    "overtricks": "was up by more (if level, who has the higher quota now)",
    "this_quota": "has the higher quota in this hand",
}


def describe_rules(game: str | Rules = "3-2-5") -> dict[str, str]:
    """Return the rules in force as short paragraphs by heading, in the order of a hand."""
    rules = Rules(game)
    topics = {
        "Cards": _cards,
        "Quotas": _quotas,
        **({"Trump": _trump} if rules.calls_first else {}),
        "Exchange": _exchange,
        "Trump": _trump,
        "Pulling": _pulling,
        "Full caught": _full_caught,
        rules.kitty_name.capitalize(): _kitty,
        "Play": _play,
        "Score": _score,
        "End": _end,
    }
    return {heading: text for heading, sentences in topics.items() if (text := " ".join(sentences(rules)))}


def describe_options(game: str | Rules = "3-2-5") -> dict[str, tuple[str, str]]:
    """Return each option that the game has, with its value as it is typed and its meaning."""
    rules = Rules(game)
    return {name: (format_value(getattr(rules, name)), OPTIONS[name].meaning) for name in rules.option_names}


def _cards(rules: Rules) -> Iterator[str]:
    lowest = min(rules.pack.of_suit(Suit.CLUBS)).rank
    extra = " and ".join(card.symbol for card in rules.pack if card.rank < lowest)
    yield f"{len(rules.pack)} cards, {lowest} to ace{f' with {extra}' if extra else ''}; {rules.tricks} to each player."
    if rules.piles:
        yield f"{rules.call_cards} are held, and the rest lie in {rules.piles} piles, one face up on one face down."
    if rules.kitty_size:
        side = "up" if rules.kitty_face_up else "down"
        yield f"The last {rules.kitty_size}, the {rules.kitty_name}, lie face {side}."


def _quotas(rules: Rules) -> Iterator[str]:
    needs = ", ".join(f"seat {seat} needs {quota}" for seat, quota in enumerate(rules.quotas))
    yield f"In playing order, {needs}. Seat {rules.dealer} deals, and seat {int(rules.reverse_deal)} deals next."


def _exchange(rules: Rules) -> Iterator[str]:
    if rules.exchange:
        may = "must" if rules.must_give else "may"
        yield f"For each trick up in the last hand, a player {may} give a card to a player who was down,"
        yield "and gets back their highest card of that suit, which may be the same card."
        yield f"If two were up, the first to give is the one who {_EXCHANGE_ORDERS[rules.exchange_order]}."
    if rules.calls_first:
        yield "There is no exchange in no trump or misère."


def _trump(rules: Rules) -> Iterator[str]:
    yield f"Seat {rules.caller} names trump on seeing {rules.call_cards} cards."
    if rules.each_contract_once:
        ceilings = ", ".join(map(str, rules.quotas_in(Suit.MISERE)))
        yield "They may name no trump or misère instead, but each player names each of the six only once in a match."
        yield f"In misère there is no trump, and a player is up by each trick below their limit: {ceilings} by seat."
    if rules.deferring:
        yield "They may defer instead: their next three cards are dealt face up, and the highest sets trump."
    if rules.sevens_high:
        order = "7♥, then 7♠," if rules.top_seven == Suit.HEARTS else "7♠, then 7♥,"
        yield f"{order} are the highest trumps, and belong to no other suit."
    if rules.no_trump_no_deal:
        yield "A player with no trump may show the hand and have a new deal."


def _pulling(rules: Rules) -> Iterator[str]:
    if rules.pulling:
        yield "For each trick up in the last hand, a player may draw a card blind from a player who was down,"
        keeping = f", keeping at least {rules.keep_in_suit} of its suit" if rules.keep_in_suit else ""
        yield f"and then hands back a different one{keeping}."
    if rules.owing_tricks:
        yield "A player who was down may instead owe a trick from this hand. What cannot be paid carries on."


def _full_caught(rules: Rules) -> Iterator[str]:
    if rules.full_caught:
        yield f"Seat 1, then seat 2, may undertake all {rules.tricks} tricks, naming any trump and having the sand."
        yield "That player leads." if rules.full_caught_leads else "Seat 0 still leads."
        yield "Success collects each opponent's quota from them and failure pays it, instead of the usual payment."


def _kitty(rules: Rules) -> Iterator[str]:
    count = rules.kitty_size
    if rules.kitty_face_up:
        takes = "may take" if rules.may_leave_kitty else "takes"
        yield f"The caller {takes} the {rules.kitty_name}, and then discards any {count} cards unseen."
    elif count:
        steps = ["takes the kitty", f"discards {count} cards unseen"]
        yield f"The dealer {', and then '.join(steps if rules.kitty_first else reversed(steps))}."
        yield "A kitty card that beats one handed back in the exchange is shown to the player who got that card."


def _play(rules: Rules) -> Iterator[str]:
    duty = "or else trump if you can, " * rules.must_trump
    yield f"Seat 0 leads. Follow suit if you can, {duty}or else play any card."
    yield "The highest trump wins, or else the highest card of the suit led, and the winner leads."
    if rules.piles:
        when = "at once, and can be played from the next trick" if rules.turn_at_once else "after the trick"
        yield f"Your face-up cards count as part of your hand. The card beneath is turned {when}."


def _score(rules: Rules) -> Iterator[str]:
    if rules.starting_points:
        yield f"Everyone starts on {rules.starting_points} points."
    yield "One point a trick." if rules.point_a_trick else "A point is won for each trick up and lost for each down."
    if rules.ten_trick_bonus:
        yield f"Taking every trick earns {TEN_TRICK_BONUS} more."


def _end(rules: Rules) -> Iterator[str]:
    endings = {
        f"someone has {rules.target} points": rules.target,
        f"everyone has dealt {'once' if rules.rounds == 1 else f'{rules.rounds} times'}": rules.rounds,
        "someone has no points left": rules.starting_points,
    }
    if rules.first_up_wins:
        yield "Taking more than your quota wins. If both just make theirs, the next hand decides."
    if rules.winning_tricks:
        yield f"Taking {rules.winning_tricks} tricks in one hand wins the match."
    if any(endings.values()):
        when = " or ".join(text for text, used in endings.items() if used)
        yield f"{'Otherwise it' if rules.winning_tricks else 'The match'} ends after a hand when {when}."
        yield f"The most points wins; level leaders {'play on' if rules.level_plays_on else 'share the win'}."
    elif not (rules.first_up_wins or rules.winning_tricks):
        yield "The match has no set end."
