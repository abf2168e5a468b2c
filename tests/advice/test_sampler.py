"""The sampler against the referee: in games small enough to play out every way, the deals that can lie behind a
view are found by brute force."""

import copy
import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, permutations

import pytest

import teendo
from teendo import Action, Debt, Hand, Phase
from teendo.advice.sampler import Sampler
from teendo.deals.placings import Placings
from teendo.game.phases import carry_out, open_hand
from teendo.game.table import Dealt, view_in_hand


def small(game, pack, tricks, **changes):
    rules = copy.copy(teendo.Rules(game))
    vars(rules).update(pack=Hand(pack), tricks=tricks, **{"call_cards": tricks, **changes})
    return rules


def deals(rules, seat, own):
    """Yield every deal in which the seat has these cards."""
    rest = rules.pack - own
    for first in map(Hand, combinations(rest, rules.tricks)):
        for second in map(Hand, combinations(rest - first, rules.tricks)):
            hands = [first, second]
            hands.insert(seat, own)
            yield teendo.Deal(rules, tuple(hands), rest - first - second)


def layout(table):
    return tuple(hand.bits for hand in (table.position.hands if table.position else table.hands))


def behind_each_view(rules, seat, own, debts, trump="S", turned=()):
    """Play every deal in every way up to the first lead, and return the layouts that each view of the seat hides.

    The seat itself tries only its first and last choice, which is enough to reach every kind of view.
    """
    standing, found = teendo.Standing.start(rules), defaultdict(set)
    tables = [open_hand(Dealt(deal, deal.hands), debts) for deal in deals(rules, seat, Hand(own))]
    if turned:
        event = teendo.Event("defer", 0, cards=Hand(turned), count=len(Hand(turned)))
        tables = [table.after(event) for table in tables if Hand(turned) <= table.hands[0]]
    while tables:
        after = {}
        for table in tables:
            view = view_in_hand(table, seat, standing.names, standing.score)
            if table.to_act == seat or table.phase == Phase.PLAY:
                found[view].add(layout(table))
            for action in actions(table, seat, standing, trump):
                new = carry_out(table, action)
                after[new.hands, new.events, new.debts, new.phase, new.dealt.deal.kitty] = new
        tables = list(after.values())
    return found


def actions(table, seat, standing, trump):
    if table.phase == Phase.PLAY:
        return []
    if table.phase == Phase.TRUMP:
        return [Action("trump", suit=teendo.Suit(trump))]
    if table.phase == Phase.PULL:
        return [Action("pull", Hand([card])) for card in table.hands[table.debts[0].debtor]]
    legal = [
        action
        for action in view_in_hand(table, table.to_act, standing.names, standing.score).legal
        if action.verb != "caught"
    ]
    if table.phase == Phase.GIVE:
        legal.remove(Action("pass"))
    return legal[:: max(len(legal) - 1, 1)] if table.to_act == seat else legal


NINE = "AS KS QS JS TS AH KH QH JH"
PULLING = small("3-2-5", NINE, 3, keep_in_suit=1)
KEEPING_TWO = small("3-2-5", NINE, 3)
BLIND = small("3-5-8", "AS KS QS JS TS 9S AH KH QH JH", 3, kitty_size=1)
KITTY_FIRST = small("9-5-2", "AS KS QS JS TS 9S AH KH QH JH", 3, kitty_size=1)
TWO_BLIND = small("3-5-8", "AS KS QS JS TS AH KH QH", 2, kitty_size=2)
TWO_FIRST = small("9-5-2", "AS KS QS JS TS AH KH QH", 2, kitty_size=2)
SAND = small("532", "AS KS QS JS AH KH QH JH", 2)

CASES = {
    "I pull, then another does": (PULLING, 0, "AS KS JH", [(2, 0, 2), (2, 1, 1)]),
    "another pulls, then I do": (KEEPING_TWO, 1, "AS KS JS", [(2, 0, 1), (2, 1, 1)]),
    "I am pulled from, then another is": (KEEPING_TWO, 2, "AS JS JH", [(2, 0, 1), (1, 0, 2)]),
    "another is pulled from, then I am": (PULLING, 1, "AS JS JH", [(2, 0, 1), (1, 0, 1)]),
    "two pull from me": (KEEPING_TWO, 2, "AS JS JH", [(2, 0, 1), (2, 1, 1)]),
    "turned cards, unseen pull from the caller": (PULLING, 2, "TS QH JH", [(0, 1, 1)], "S", "AS KS"),
    "turned cards, unseen pulls by the caller": (KEEPING_TWO, 2, "TS QH JH", [(1, 0, 2)], "S", "AS KS AH"),
    "I give to the dealer, who discards blind": (BLIND, 0, "QS 9S KH", [(2, 0, 2)]),
    "I give to the dealer, who takes the kitty first": (KITTY_FIRST, 0, "QS 9S KH", [(2, 0, 2)]),
    "I give to the dealer, then another does": (BLIND, 0, "QS 9S JH", [(2, 0, 1), (2, 1, 1)]),
    "another gives to the dealer, then I do": (TWO_FIRST, 0, "QS QH", [(2, 1, 1), (2, 0, 1)]),
    "I give to a player, then the dealer does": (TWO_BLIND, 0, "JS TS", [(1, 0, 2), (1, 2, 2)]),
    "the dealer gives to both": (TWO_BLIND, 1, "AS QH", [(0, 2, 1), (1, 2, 1)]),
    "as dealer I give, then another does": (BLIND, 2, "QS 9S JH", [(0, 2, 2), (0, 1, 2)]),
    "as dealer I watch an exchange": (KITTY_FIRST, 2, "QS 9S JH", [(0, 1, 2)]),
    "the sand is taken or left": (SAND, 1, "AS JH", []),
}


@pytest.mark.parametrize("case", CASES)
def test_the_deals_are_exactly_those_that_the_referee_can_reach(case):
    rules, seat, own, debts, *more = CASES[case]
    found = behind_each_view(rules, seat, own, tuple(Debt(*debt) for debt in debts), *more)
    assert any(len(layouts) > 1 for layouts in found.values())
    for view, layouts in found.items():
        assert sorted(sample.hands for sample in Sampler(view).every()) == sorted(layouts), view


def views_in_play(rules, seed, cards_left):
    """Return a random hand's state, once few cards are left."""
    state, rng = teendo.GameState.start(rules, seed=seed), random.Random(seed)
    while not state.position or len(state.position.played) < state.rules.seats * state.rules.tricks - cards_left:
        state = state.apply(rng.choice(state.legal))
    return state


def replays(view, hands, piles=()):
    """Whether the referee accepts the view's cards when the hands now are these."""
    dealt = [Hand(hand) for hand in hands]
    for place, card in enumerate(view.played):
        dealt[view.seat_of(place)] |= card
    try:
        deal = teendo.Deal(view.rules, tuple(dealt), piles=piles)
        teendo.Position.start(deal, view.trump, leader=view.leader, played=view.played)
    except teendo.IllegalActionError:
        return False
    return True


@pytest.mark.parametrize("rules", ["3-2-5", teendo.Rules("3-2-5", sevens_high=True), "3-5-8"], ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_voids_rule_out_just_the_deals_that_would_hold_a_revoke(rules, seed):
    view = replace(views_in_play(rules, seed, 8 if rules == "3-5-8" else 14).view(), events=())
    unseen = view.rules.pack - view.hand - Hand(view.played)
    one, other = (seat for seat in range(3) if seat != view.seat)
    fitting = []
    for first in map(Hand, combinations(unseen, view.hand_sizes[one])):
        for second in map(Hand, combinations(unseen - first, view.hand_sizes[other])):
            hands = [{one: first, other: second, view.seat: view.hand}[seat] for seat in range(3)]
            if replays(view, hands):
                fitting.append(tuple(hand.bits for hand in hands))
    assert sorted(sample.hands for sample in Sampler(view).every()) == sorted(fitting)


def test_in_seven_eight_a_void_binds_the_hand_but_not_the_piles_or_a_seven():
    # Clubs are trump, and seat 1 has not followed spades. The 7♠ is a trump, so it may still be in that hand.
    unseen = Hand("7S KS 8H 9D")
    view = teendo.View(
        rules=small("7-8", "AS QS 7S KS 8H 9H TH JH 9D AD", 5, piles=1),
        seat=0,
        phase=Phase.PLAY,
        to_act=0,
        hand=Hand("QS TH"),
        trump=teendo.Suit.CLUBS,
        played=teendo.parse_cards("AS 9H"),
        face_up=(Hand("JH"), Hand("AD")),
        covering=(Hand("JH"), Hand("AD")),
    )
    expected = {(Hand(order[:2]).bits, (order[2].bit, order[3].bit)) for order in permutations(unseen)}
    expected = {deal for deal in expected if not deal[0] & teendo.Card("KS").bit}
    assert sorted((sample.hands[1], sample.aside) for sample in Sampler(view).every()) == sorted(expected)


def test_every_number_is_a_different_placing():
    placings = Placings(0b11111111, [0b00111111, 0b11111100, 0b11100111], [3, 3, 2])
    brute = {
        words
        for order in permutations([1 << bit for bit in range(8)])
        if not (words := (sum(order[:3]), sum(order[3:6]), sum(order[6:])))[0] & 0b11000000
        and not words[1] & 0b11
        and not words[2] & 0b11000
    }
    assert sorted(tuple(placings.numbered(number)) for number in range(placings.total)) == sorted(brute)


def test_draws_are_even_when_the_history_rejects_some():
    found = behind_each_view(PULLING, 2, "TS QH JH", (Debt(0, 1, 1),), "S", "AS KS")
    view, layouts = next(iter(found.items()))
    sampler = Sampler(view)
    assert sampler.candidates > len(layouts)
    counts = Counter(sampler.draw(1, number).hands for number in range(300 * len(layouts)))
    assert set(counts) == layouts
    assert sum((count - 300) ** 2 / 300 for count in counts.values()) < 2.5 * len(layouts)


HOUSE_RULES = [
    teendo.Rules("3-2-5", target=None),
    teendo.Rules("3-2-5", target=None, sevens_high=True, owing_tricks=True, keep_in_suit=1),
    teendo.Rules("532"),
    teendo.Rules("3-5-8", winning_tricks=16),
    teendo.Rules("9-5-2", target=None),
    teendo.Rules("9-5-2", target=None, must_give=True),
    teendo.Rules("7-8"),
    teendo.Rules("7-8", turn_at_once=True),
]


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_in_whole_games_the_true_deal_always_fits(rules):
    state, rng = teendo.GameState.start(rules, seed=5), random.Random(5)
    while state.phase != Phase.OVER and state.standing.number <= 12:
        if state.phase != Phase.DEAL and len(state.view().played) % 7 == 0:
            view, hands = state.view(), list(layout(state._table))
            for seat, shown in enumerate(view.face_up):
                hands[seat] &= ~shown.bits
            sampler = Sampler(view)
            clues = sampler.clues
            aside = clues.unseen & ~sum(hands)
            for held, allowed, size in zip([*hands, aside], clues.allowed, clues.sizes, strict=True):
                assert not held & clues.unseen & ~allowed
                assert (held & clues.unseen).bit_count() == size
            assert sampler.past.can_end_in(hands, aside)
            assert sampler.draw(0).hands[view.seat] & view.hand.bits == view.hand.bits
        state = state.apply(rng.choice(state.legal))
