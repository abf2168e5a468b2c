"""What each choice cost with all the cards in view, and that in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import sub

from teendo.core.cards import SUITS, Card, Hand, Suit
from teendo.core.tricks import lowest_first
from teendo.core.words import joined, sentence
from teendo.deals.deal import Deal
from teendo.deals.position import Position
from teendo.game.actions import Action, with_card
from teendo.solving.discards import find_discard
from teendo.solving.engine import search_discards
from teendo.solving.limits import Limits
from teendo.solving.lines import first_to_keep, keeps_result
from teendo.solving.results import Result
from teendo.solving.solve import solve_each, solve_position, value_cards

_MOST_NAMED = 3


@dataclass(frozen=True)
class Verdict:
    """One card, trump or discard, judged by the tricks that its player could guarantee."""

    action: Action
    seat: int
    before: int  #: The player's guarantee with the best choice.
    after: int  #: The player's guarantee with the choice made.
    better: tuple[Action, ...] = ()  #: If it cost anything: choices that would have cost nothing.
    threw_away_quota: bool = False
    # The rest is for cards only.
    trick: int | None = None  #: From 1.
    result: Result | None = None  #: Every seat's guarantee after the card.
    helped: tuple[int, ...] = ()  #: The seats whose guarantee it raised.
    made_safe: tuple[int, ...] = ()  #: Those of them whose quota it made safe.

    @property
    def cost(self) -> int:
        return abs(self.before - self.after)

    @property
    def card(self) -> Card:
        return self.action.card


def explain(verdict: Verdict, players: Sequence[str], needs: Sequence[int | None]) -> str:
    name, choice = players[verdict.seat], verdict.action.subject
    safe = " and ".join(f"{players[seat]}'s {needs[seat]}" for seat in verdict.made_safe)
    helped = " and ".join(players[seat] for seat in verdict.helped)
    gift = f"made {safe} safe" if safe else f"helped {helped}" if helped else ""
    in_misere = verdict.result and verdict.result.trump == Suit.MISERE
    harmless, kept = ("cost nothing", "kept it to") if in_misere else ("gave up no sure trick", "made sure of")
    if verdict.trick and not verdict.cost:
        return f"Trick {verdict.trick}: {name}'s {choice} {gift or harmless}."
    opening = {
        "play": f"Trick {verdict.trick}: {name}'s {choice}",
        "trump": f"With all the cards in view, {name}'s trump, {choice},",
        "discard": f"With all the cards in view, {name}'s discard of {choice}",
    }[verdict.action.verb]
    if not verdict.cost:
        return f"{opening} was as good as any: it made sure of {verdict.after}."
    tricks = "a trick" if verdict.cost == 1 else f"{verdict.cost} tricks"
    aim = f"limit of {needs[verdict.seat]}" if in_misere else f"{needs[verdict.seat]} needed"
    quota = f" and put the {aim} at risk" if verdict.threw_away_quota else ""
    better = joined((action.subject for action in verdict.better[:_MOST_NAMED]), "or")
    keeps = sentence(f"{better} would have {kept} {verdict.before}, not {verdict.after}")
    return f"{opening} cost {tricks}{quota}. {keeps}{f' It {gift}.' if gift else ''}"


# What each card cost.

Needs = Sequence[int | None]


def judge_cards(end: Position, needs: Needs, limits: Limits) -> tuple[Result, tuple[Verdict, ...]]:
    """Return the result at the first lead, and a verdict on each card up to `end`."""
    start = Position.start(end.deal, end.trump, leader=end.leaders[0])
    positions = list(accumulate(end.played, Position.play, initial=start))
    # Last card first: each search then finds much of its answer in the table.
    after, verdicts = solve_position(end, limits), []
    for position, card in zip(positions[-2::-1], end.played[::-1], strict=True):
        before = after if len(position.legal) == 1 else solve_position(position, limits)
        seat, sign = position.to_play, end.trump.sign
        best, got = before.guaranteed[seat], after.guaranteed[seat]
        gains = enumerate(map(sub, after.guaranteed, before.guaranteed))
        helped = tuple(other for other, tricks in gains if sign * tricks > 0)
        verdict = Verdict(
            with_card("play", card),
            seat,
            best,
            got,
            better=_cards_that_keep(position, best, limits) if got != best else (),
            threw_away_quota=crosses(needs[seat], got, best),
            trick=len(position.leaders),
            result=after,
            helped=helped,
            made_safe=tuple(at for at in helped if crosses(needs[at], before.guaranteed[at], after.guaranteed[at])),
        )
        verdicts.append(verdict)
        after = before
        limits.report(len(verdicts), len(end.played))
    return after, tuple(reversed(verdicts))


def crosses(need: int | None, worse: int, better: int) -> bool:
    """Return whether the better count of tricks will do, and the worse will not. In misère the better is the less."""
    return need is not None and (worse < need <= better or better <= need < worse)


def _cards_that_keep(position: Position, tricks: int, limits: Limits) -> tuple[Action, ...]:
    values = value_cards(position, limits).items()
    return tuple(Action("play", Hand([card])) for card, then in values if then.guaranteed[position.to_play] == tricks)


# What the trump and the discard cost.


def judge_call(deal: Deal, trump: Suit, seat: int, leader: int, need: int | None, limits: Limits) -> Verdict:
    """Judge a trump for a deal with no kitty."""
    results = solve_each([Position.start(deal, suit, leader=leader) for suit in SUITS], limits)
    return _call_verdict({result.trump: result.guaranteed[seat] for result in results}, trump, seat, need)


def judge_call_and_discard(
    deal: Deal, trump: Suit, seat: int, leader: int, need: int | None, limits: Limits, discard: Hand, got: int
) -> tuple[Verdict | None, Verdict]:
    """Judge a trump with each suit's best discard, and then the `discard` made, which guaranteed `got`."""
    best = find_discard(Position.start(deal, trump, leader=leader), seat, limits)
    most = best.guarantee

    def guarantee(suit: Suit) -> int:
        # How much worse a suit is does not matter, and proving only that it is no better is far quicker.
        with limits.searcher(deal.rules) as searcher:
            return search_discards(searcher, deal, suit, seat, leader, to_beat=most)[0]

    # A call that comes before the exchange cannot be judged on the hands that it led to.
    others = [suit for suit in SUITS if suit != trump and not deal.rules.calls_first]
    found = limits.map(guarantee, others, parallel=deal.tricks > 10)  # A shorter hand is not worth a thread.
    limits.check()
    call = _call_verdict({trump: most, **dict(zip(others, found, strict=True))}, trump, seat, need) if others else None
    better = (Action("discard", best.cards),) if got < most else ()
    return call, Verdict(Action("discard", discard), seat, most, got, better, crosses(need, got, most))


def _call_verdict(guarantees: dict[Suit, int], trump: Suit, seat: int, need: int | None) -> Verdict:
    most, got = max(guarantees.values()), guarantees[trump]
    better = tuple(Action("trump", suit=suit) for suit, tricks in guarantees.items() if got < tricks == most)
    return Verdict(Action("trump", suit=trump), seat, most, got, better, crosses(need, got, most))


# How the others take advantage of a card that lost a sure trick.

MOST_TRICKS = 3  #: The one in hand included.


def punishing_cards(after: Position, seat: int, held_to: int, limits: Limits) -> tuple[Card, ...]:
    """Return the start of a line in which `seat` does its best, and the others hold it to `held_to` tricks.

    It ends with the first trick that they win, unless they must then find the right lead as well.
    """

    position, last_trick = after, (len(after.played) - 1) // after.rules.seats + MOST_TRICKS
    while position.legal and len(position.leaders) <= last_trick:
        cards = lowest_first(position.legal, position.ranking)
        they_lead = not position.trick and position.to_play != seat and position != after
        if they_lead and all(keeps_result(position, card, seat, held_to, limits) for card in cards):
            break
        if position.to_play != seat:
            cards.sort(key=lambda card: not _is_natural(position, card, seat))
        position = position.play(first_to_keep(position, cards, seat, held_to, limits))
    limits.check()
    return position.played[len(after.played) :]


def _is_natural(position: Position, card: Card, victim: int) -> bool:
    """Of the cards that will do, a player would expect to see one that takes the trick from the victim."""
    trick, order = position.trick, position.ranking
    is_winning = bool(trick) and (position.leaders[-1] + order.winner(trick)) % position.rules.seats == victim
    return is_winning and order.tops(trick, card)
