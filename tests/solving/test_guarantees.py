"""The three-hand search against known answers, and against a minimax that shares nothing with it."""

import itertools
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import teendo
from known import DEAL, rows
from teendo._search import Searcher
from teendo.solving import engine

RANKS = "23456789TJQKA"
PACK = [rank + suit for suit in "SHDC" for rank in RANKS]
THIRTY = [card for card in PACK if card[0] in "89TJQKA"] + ["7S", "7H"]
SEVENS_HIGH = teendo.Rules("3-2-5", sevens_high=True)


class PlainGame:
    """The rules of play once more, on strings, with no pruning."""

    def __init__(self, trump, sevens_high=False):
        self.trump, self.high = trump, ("7S", "7H") if sevens_high and trump != "NT" else ()
        self.minimax = cache(self.minimax)

    def suit(self, card):
        return self.trump if card in self.high else card[1]

    def legal(self, hands, leader, trick):
        hand = hands[(leader + len(trick)) % 3]
        return sorted([card for card in hand if trick and self.suit(card) == self.suit(trick[0])] or hand)

    def play(self, hands, leader, trick, card):
        """Return the next (hands, leader, trick), and the winner if the card ended a trick."""
        hands, trick = tuple(hand - {card} for hand in hands), (*trick, card)
        if len(trick) < 3:
            return (hands, leader, trick), None

        def strength(card):
            height = 13 + self.high.index(card) if card in self.high else RANKS.index(card[0])
            return self.suit(card) == self.trump, self.suit(card) == self.suit(trick[0]), height

        winner = (leader + trick.index(max(trick, key=strength))) % 3
        return (hands, winner, ()), winner

    def minimax(self, hands, leader, trick):
        """Return all three guarantees: the player to move raises their own and lowers the others'."""
        values = [self.after(hands, leader, trick, card) for card in self.legal(hands, leader, trick)] or [(0, 0, 0)]
        mover = (leader + len(trick)) % 3
        return tuple((max if seat == mover else min)(value[seat] for value in values) for seat in range(3))

    def after(self, hands, leader, trick, card):
        state, winner = self.play(hands, leader, trick, card)
        return tuple(tricks + (seat == winner) for seat, tricks in enumerate(self.minimax(*state)))

    def perft(self, state, depth):
        return sum(self.perft(self.play(*state, card)[0], depth - 1) for card in self.legal(*state)) if depth else 1


@st.composite
def endings(draw):
    sevens_high, size = draw(st.booleans()), draw(st.integers(1, 5))
    cards = draw(st.randoms(use_true_random=True)).sample(THIRTY if sevens_high else PACK, 3 * size)
    hands = tuple(frozenset(cards[seat::3]) for seat in range(3))
    return hands, draw(st.sampled_from(["S", "H", "D", "C", "NT"])), sevens_high, draw(st.integers(0, 2))


def deal_of(hands, sevens_high=False):
    return teendo.Deal(SEVENS_HIGH if sevens_high else teendo.Rules("3-5-8"), tuple(map(teendo.Hand, hands)))


def layout_of(row):
    return engine.layout(teendo.Position.start(row["deal"], row["trump"], game=row["game"], leader=row["leader"]))


@settings(max_examples=250)
@given(endings(), st.lists(st.integers(0, 15), max_size=4))
def test_every_card_matches_plain_minimax(ending, picks):
    hands, trump, sevens_high, leader = ending
    game, state, played, won = PlainGame(trump, sevens_high), (hands, leader, ()), [], [0, 0, 0]
    for pick in picks[: 3 * len(hands[0])]:
        legal = game.legal(*state)
        played.append(legal[pick % len(legal)])
        state, winner = game.play(*state, played[-1])
        won = [tricks + (seat == winner) for seat, tricks in enumerate(won)]

    def whole(tricks):
        return tuple(map(sum, zip(won, tricks, strict=True)))

    question = {"deal": deal_of(hands, sevens_high), "trump": trump, "leader": leader, "played": played}
    assert teendo.solve(**question).guaranteed == whole(game.minimax(*state))
    values = {card: result.guaranteed for card, result in teendo.card_values(**question).items()}
    assert values == {card: whole(game.after(*state, card)) for card in game.legal(*state)}


@pytest.mark.parametrize("pext", [True, False])
@settings(max_examples=40)
@given(ending=endings(), depth=st.integers(0, 7))
def test_perft_counts_the_plays_that_the_rules_allow(pext, ending, depth):
    hands, trump, sevens_high, leader = ending
    layout = engine.layout(teendo.Position.start(deal_of(hands, sevens_high), trump, leader=leader))
    expected = PlainGame(trump, sevens_high).perft((hands, leader, ()), depth)
    assert Searcher(0, engine.weights(), pext).perft(layout, depth) == expected


@pytest.mark.parametrize("name", ["guaranteed", "sixteen", "sevens-high"])
def test_known_guarantees(name):
    for row in rows(name):
        game = SEVENS_HIGH if name == "sevens-high" else row["game"]
        result = teendo.solve(row["deal"], row["trump"], game=game, leader=row["leader"])
        assert list(result.guaranteed) == row["guaranteed"], row


def test_known_card_values():
    for row in rows("cards"):
        values = teendo.card_values(row["deal"], row["trump"], leader=row["leader"], played=row["played"])
        assert (values.position.to_play, list(values.now.guaranteed)) == (row["to_play"], row["guaranteed"])
        assert {card: list(result.guaranteed) for card, result in values.items()} == row["cards"]


@pytest.mark.parametrize(("table_bytes", "pext"), [(0, True), (1 << 24, True), (1 << 24, False)])
def test_one_searcher_serves_all_games_on_any_table_and_cpu_path(table_bytes, pext):
    searcher = Searcher(table_bytes, engine.weights(), pext)
    known = rows("guaranteed")
    for row in known[::5] if table_bytes == 0 else known[1::2] + known[::2]:
        assert list(searcher.guarantees(layout_of(row))[0]) == row["guaranteed"], row


def test_move_order_does_not_change_answers():
    searcher = Searcher(1 << 24, engine.weights()[::-1])
    for row in rows("guaranteed")[::7]:
        assert list(searcher.guarantees(layout_of(row))[0]) == row["guaranteed"], row


def test_renaming_suits_only_renames_trumps():
    deal = teendo.random_deal("532", 4)
    hands = [str(hand).split(".") for hand in deal.hands]
    orders = list(itertools.permutations(range(4)))
    tables = teendo.solve_batch(
        [" ".join(".".join(h[i] for i in order) for h in hands) for order in orders], game="532"
    )
    assert all((table == tables[0][list(order)]).all() for table, order in zip(tables, orders, strict=True))


def test_the_four_answers_of_a_deal():
    table = teendo.trump_table(DEAL)
    assert [result.guaranteed for result in table.values()] == [(4, 5, 0), (4, 0, 0), (2, 0, 6), (5, 3, 0)]
    assert (table["hearts"].at_most, table["♥"].share, table.best) == ((10, 6, 6), (6, 2, 2), "H")
    assert "NT" not in table


def test_hands_of_no_cards_and_of_whole_suits():
    assert teendo.solve("... ... ...", "S").guaranteed == (0, 0, 0)
    suits = f"{RANKS}... .{RANKS}.. ..{RANKS}."
    assert [teendo.solve(suits, trump, game="3-5-8").guaranteed for trump in "HC"] == [(0, 13, 0), (13, 0, 0)]


@pytest.mark.parametrize(
    "layout",
    [
        ((1, 1, 2), 0, 0, (), (0, 0, 0)),
        ((3, 4, 8), 0, 0, (), (0, 0, 0)),
        ((1, 2, 1 << 13), 0, 0, (), (0, 0, 0)),
        ((1, 2, 4), 6, 0, (), (0, 0, 0)),
        ((1, 2, 4), 0, 3, (), (0, 0, 0)),
        ((1, 2, 4), 0, 0, (2,), (0, 0, 0)),
        ((1, 2, 4), 0, 0, (1, 2, 4), (0, 0, 0)),
    ],
)
def test_the_extension_refuses_what_is_not_a_position(layout):
    with pytest.raises(ValueError, match="not a"):
        Searcher(0, engine.weights()).guarantees(layout)


def test_node_signature():
    """A refactor leaves these counts alone. A change to the search moves them: measure it, then update them."""
    counts = []
    for game, deals in (("3-2-5", 100), ("3-5-8", 3)):
        searcher = Searcher(1 << 26, engine.weights())
        for number in range(deals):
            searcher.guarantees(engine.layout(teendo.Position.start(teendo.random_deal(game, 1, number), "S")))
        counts.append(searcher.nodes)
    assert counts == [266270, 1050096]
