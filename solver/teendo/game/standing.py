"""Keeping score: what each hand pays, who owes whom, who deals next and who has won.

A *player* is a place in `players`, the same all match. A *seat* is a place at the table in one hand.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar

from teendo.core.cards import Suit
from teendo.core.errors import InputError, of_type, quoted, whole_number
from teendo.core.players import check_names, find_player, seat_named
from teendo.core.rules import OfAGame, Rules
from teendo.core.words import joined
from teendo.deals.notation.parsing import parse_trump
from teendo.game.actions import Event, Verb

T = TypeVar("T")

TEN_TRICK_BONUS = 5
MOST_HANDS = 10_000
_MOST_POINTS = 10**6


class Debt(NamedTuple):
    """The seat `debtor` was down, and the seat `creditor` up, by this many tricks."""

    debtor: int
    creditor: int
    tricks: int


def up_by(debts: Iterable[Debt], seat: int) -> int:
    """Return the tricks that a seat is owed, less those that it owes."""
    return sum(tricks * ((creditor == seat) - (debtor == seat)) for debtor, creditor, tricks in debts)


def one_trick_less(debts: tuple[Debt, ...]) -> tuple[Debt, ...]:
    return (debts[0]._replace(tricks=debts[0].tricks - 1), *debts[1:]) if debts[0].tricks > 1 else debts[1:]


@dataclass(frozen=True)
class HandResult:
    """A finished hand. Every tuple is by seat."""

    number: int  #: From 1.
    seating: tuple[int, ...]  #: The player in each seat.
    tricks: tuple[int, ...]  #: As won in play.
    up: tuple[int, ...]  #: Above or below quota once owed tricks have moved; or the full-caught payment.
    points: tuple[int, ...]
    caught: int | None = None  #: The seat that went full caught.
    owed: tuple[Debt, ...] = ()  #: Tricks promised instead of cards pulled.
    contract: Suit | None = None  #: Only in a game where each is named once.


@dataclass(frozen=True)
class Standing(OfAGame):
    """A match between two hands. Begin with `Standing.start`, and add each hand with `after`."""

    MOST_HANDS: ClassVar[int] = MOST_HANDS

    rules: Rules
    players: tuple[str, ...]  #: Names, in playing order.
    seating: tuple[int, ...]  #: The player in each seat in the next hand.
    score: tuple[int, ...]  #: By player.
    up: tuple[int, ...]  #: By player: the tricks up or down that they bring to the next hand.
    number: int = 1  #: Of the next hand.
    hands: tuple[HandResult, ...] = ()
    winners: tuple[int, ...] = ()  #: Players; empty until the match ends.
    spent: tuple[tuple[Suit, ...], ...] = ()  #: By player: the contracts that they may not name again.

    @classmethod
    def start(
        cls,
        game: str | Rules = "3-2-5",
        *,
        players: Sequence[str] | None = None,
        dealer: int | str | None = None,
        score: Sequence[int] | None = None,
        up: Sequence[int] | None = None,
        number: int = 1,
        spent: Sequence[Sequence[Suit]] | None = None,
    ) -> "Standing":
        """Begin a match, or join one at hand `number` with the players' `score`, tricks `up` and contracts `spent`.

        `dealer` is a player's name or number. By default the last player deals, so the first one leads.
        """
        rules = Rules(game)
        names = check_names(players, rules.seats)
        last = rules.dealer if dealer is None else find_player(dealer, names, "dealer")
        seating = tuple((last + 1 + seat) % rules.seats for seat in range(rules.seats))
        points = (rules.starting_points,) * rules.seats if score is None else score
        balance = _one_each((0,) * rules.seats if up is None else up, "up", rules, -100, 100)
        if sum(balance):
            raise InputError(f"the tricks up and down must add up to zero, not {sum(balance)}")
        points = _one_each(points, "score", rules, -_MOST_POINTS, _MOST_POINTS)
        number, used = whole_number(number, "the hand's number", 1, MOST_HANDS), spent or [()] * rules.seats
        if len(used) != rules.seats:
            raise InputError(f"spent must have a list of contracts for each of the {rules.seats} players")
        return cls(rules, names, seating, points, balance, number, spent=tuple(read_spent(own, rules) for own in used))

    @property
    def contracts_left(self) -> tuple[tuple[Suit, ...], ...]:
        """By player: what they may still name."""
        return tuple(tuple(each for each in self.rules.contracts if each not in own) for own in self.spent)

    @property
    def spent_by_caller(self) -> tuple[Suit, ...]:
        return self.by_seat(self.spent)[self.rules.caller]

    @property
    def quotas(self) -> tuple[int, ...]:
        """By player: the quota in the next hand."""
        return self.by_player(self.rules.quotas)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The players by seat in the next hand."""
        return self.by_seat(self.players)

    def seat_of(self, player: str) -> int:
        """Return the next hand's seat of a player who is given by name, or else by that seat's number."""
        return seat_named(player, self.names)

    def by_seat(self, by_player: Sequence[T]) -> tuple[T, ...]:
        """Put values that are by player into the next hand's seat order."""
        return tuple(map(by_player.__getitem__, self.seating))

    def by_player(self, by_seat: Sequence[T]) -> tuple[T, ...]:
        """Put values that are by the next hand's seats into the order of `players`."""
        return tuple(by_seat[self.seating.index(player)] for player in range(len(self.players)))

    @property
    def debts(self) -> tuple[Debt, ...]:
        """Who pulls from or exchanges with whom in the next hand, by its seats, in the order they do it."""
        rules, up = self.rules, self.by_seat(self.up)
        if self.winners or not (rules.pulling or rules.exchange):
            return ()
        creditors = [seat for seat in range(rules.seats) if up[seat] > 0]
        debtors = [seat for seat in range(rules.seats) if up[seat] < 0]
        if rules.pulling:
            debtors.reverse()
        else:
            creditors.sort(key=self._exchange_priority, reverse=True)
        # Among three players one side is always alone, so each pair settles the smaller of its two amounts.
        return tuple(Debt(low, high, min(up[high], -up[low])) for high in creditors for low in debtors)

    def _exchange_priority(self, seat: int) -> tuple[int, ...]:
        quotas = self.rules.quotas
        return {
            "last_quota": (quotas[(seat + 1) % len(quotas)],),
            "overtricks": (self.up[self.seating[seat]], quotas[seat]),
            "this_quota": (quotas[seat],),
        }[self.rules.exchange_order]

    def after(
        self,
        tricks: Sequence[int],
        *,
        caught: int | None = None,
        owed: Iterable[Debt] = (),
        contract: Suit | None = None,
    ) -> "Standing":
        """Return the standing after a hand in which the seats took `tricks`.

        `caught` is the seat that went full caught. `owed` is the part of `debts` that was to be paid in tricks.
        `contract` is needed where each is named once.
        """
        rules = self.rules
        if self.winners:
            raise InputError(f"the match ended with hand {self.number - 1}")
        if self.number > MOST_HANDS:
            raise InputError(f"a match may have at most {MOST_HANDS:,} hands")
        won = _one_each(tricks, "tricks", rules, 0, rules.tricks)
        if sum(won) != rules.tricks:
            raise InputError(f"the tricks add up to {sum(won)}, but a hand of {rules} has {rules.tricks}")
        promised = self._check_owed(owed)
        kept, unpaid = _hand_over(won, promised)
        contract, spent = self._spending(contract)
        if caught is None:
            sign = contract.sign if contract else 1
            up = tuple(sign * (count - quota) for count, quota in zip(kept, rules.quotas_in(contract), strict=True))
        else:
            up = full_caught_payment(rules, won, caught)
        points = kept if rules.point_a_trick else up
        if rules.ten_trick_bonus:
            points = _add(points, [TEN_TRICK_BONUS if count == rules.tricks else 0 for count in won])
        result = HandResult(self.number, self.seating, won, up, points, caught, promised, contract)
        score, turn = _add(self.score, self.by_player(points)), -1 if rules.reverse_deal else 1
        seating, up = self.seating[turn:] + self.seating[:turn], self.by_player(_add(up, unpaid))
        hands, winners = (*self.hands, result), _winners(rules, result, score, spent)
        return Standing(rules, self.players, seating, score, up, self.number + 1, hands, winners, spent)

    def _spending(self, named: Suit | None) -> tuple[Suit | None, tuple[tuple[Suit, ...], ...]]:
        """Return the contract if it counts, and what is spent once it has been played."""
        caller = self.seating[self.rules.caller]
        if not self.rules.each_contract_once:
            return None, self.spent
        left = self.contracts_left[caller]
        if (contract := left[0] if named is None and len(left) == 1 else named and parse_trump(named)) not in left:
            words = joined((each.word for each in left), "or")
            done = f"has already played {contract.word}" if contract else "named a contract, and the score needs it"
            raise InputError(f"{self.players[caller]} {done}: it can be {words}")
        now = tuple(each for each in self.rules.contracts if each == contract or each not in left)
        return contract, tuple(now if player == caller else own for player, own in enumerate(self.spent))

    def _check_owed(self, owed: Iterable[Debt]) -> tuple[Debt, ...]:
        """Return the promises as one entry a debt, in the order of the debts."""
        promised = {(debtor, creditor): 0 for debtor, creditor, _ in self.debts}
        for debt in owed if isinstance(owed, Iterable) else [owed]:
            if not isinstance(debt, tuple | list) or len(debt) != 3:
                raise InputError(f"owed must be a list of (debtor, creditor, tricks), not {quoted(owed)}")
            debtor, creditor, tricks = debt
            if not self.rules.owing_tricks:
                raise InputError("tricks can be owed only with the option owing_tricks")
            pair = self.rules.check_seat(debtor), self.rules.check_seat(creditor)
            due = next((debt.tricks for debt in self.debts if debt[:2] == pair), 0)
            promised[pair] = promised.get(pair, 0) + whole_number(tricks, "the tricks owed", 1)
            if promised[pair] > due:
                who, other = self.names[debtor], self.names[creditor]
                raise InputError(f"{who} is {due} down to {other}, so cannot owe {promised[pair]}")
        return tuple(Debt(*pair, tricks) for pair, tricks in promised.items() if tricks)


def read_spent(contracts: object, rules: Rules) -> tuple[Suit, ...]:
    """Return the contracts that one player has named before, from a list or from text such as "S NT misere"."""
    if isinstance(contracts, str):
        contracts = re.findall(r"(?i)(?:no|bez)[ _-]\w+|[^\s,]+", contracts)
    named = set(map(parse_trump, of_type(contracts, list | tuple, "spent must be contracts, such as 'S NT'")))
    if named and not rules.each_contract_once:
        raise InputError(f"in {rules} a trump may be named again, so none is spent")
    if named >= set(rules.contracts):
        raise InputError("a player who has spent every contract has no hand left to call")
    return tuple(each for each in rules.contracts if each in named)


def _one_each(values: object, name: str, rules: Rules, least: int, most: int) -> tuple[int, ...]:
    if not isinstance(values, list | tuple) or len(values) != rules.seats:
        raise InputError(f"{name} must be {rules.seats} numbers in {rules}, not {quoted(values)}")
    return tuple(whole_number(value, name, least, most) for value in values)


def _add(these: Sequence[int], those: Sequence[int]) -> tuple[int, ...]:
    return tuple(this + that for this, that in zip(these, those, strict=True))


def _hand_over(won: tuple[int, ...], owed: tuple[Debt, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return each seat's tricks once promises are paid, and what it is still owed (below zero: still owes)."""
    kept, unpaid = list(won), [0] * len(won)
    for debtor, creditor, tricks in owed:
        paid = min(tricks, kept[debtor])
        kept[debtor] -= paid
        kept[creditor] += paid
        unpaid[debtor] -= tricks - paid
        unpaid[creditor] += tricks - paid
    return tuple(kept), tuple(unpaid)


def full_caught_payment(rules: Rules, won: tuple[int, ...], caught: int) -> tuple[int, ...]:
    if not rules.full_caught:
        raise InputError(f"{rules} has no full caught")
    if rules.check_seat(caught, "caught") == rules.caller:
        raise InputError("the player who named trump cannot go full caught")
    sign = 1 if won[caught] == rules.tricks else -1
    stake = rules.tricks - rules.quotas[caught]
    return tuple(sign * (stake if seat == caught else -quota) for seat, quota in enumerate(rules.quotas))


def tricks_to_win(rules: Rules) -> list[int]:
    """Return, by seat, the tricks in one hand that win the match: more than there are, if none do."""
    return [quota + 1 if rules.first_up_wins else rules.winning_tricks or rules.tricks + 1 for quota in rules.quotas]


def _winners(rules: Rules, hand: HandResult, score: Sequence[int], spent: Sequence[Sequence[Suit]]) -> tuple[int, ...]:
    for player, won, enough in zip(hand.seating, hand.tricks, tricks_to_win(rules), strict=True):
        if won >= enough:
            return (player,)
    leaders = tuple(player for player, points in enumerate(score) if points == max(score))
    if rules.level_plays_on and len(leaders) > 1:
        return ()
    reached = rules.target is not None and max(score) >= rules.target
    dealt_out = rules.rounds is not None and hand.number >= rules.rounds * rules.seats
    dealt_out |= len(spent[hand.seating[1]]) == len(rules.contracts)  # The next caller has nothing to name.
    broke = rules.starting_points > 0 and min(score) <= 0
    return leaders if reached or dealt_out or broke else ()


# What each seat must win in a hand, as the events before the first lead have left it.


def caught_seat(events: Sequence[Event]) -> int | None:
    return next((event.seat for event in events if event.verb == Verb.CAUGHT), None)


def tricks_owed(events: Sequence[Event]) -> tuple[Debt, ...]:
    """Return one entry for each trick promised."""
    return tuple(Debt(e.seat, e.other, 1) for e in events if e.verb == Verb.OWE and e.other is not None)


def tricks_needed(rules: Rules, events: Sequence[Event], trump: Suit | None) -> tuple[int | None, ...]:
    """Return the quotas, moved by the tricks owed. After a full caught only that seat has an aim: every trick."""
    if (caught := caught_seat(events)) is not None:
        return tuple(rules.tricks if seat == caught else None for seat in range(rules.seats))
    return tuple(quota - up_by(tricks_owed(events), seat) for seat, quota in enumerate(rules.quotas_in(trump)))
