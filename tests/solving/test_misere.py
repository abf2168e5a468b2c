"""Misère and must_trump, held to a plain search and to answers from other solvers."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import teendo
from known import rows
from teendo import Hand, Position, Rules, Suit

POLISH = Rules("polish-3-5-8")
MUST_TRUMP = Rules(POLISH, must_trump=True)


def plain_guarantees(position):
    """Try every card, with rules that are written out afresh."""
    trump, must_trump, sign = position.trump, position.rules.must_trump, position.trump.sign

    @cache
    def best(hands, leader, trick, seat):
        if len(trick) == 3:
            won = max(
                range(3), key=lambda at: (trick[at].suit == trump, trick[at].suit == trick[0].suit, trick[at].rank)
            )
            return ((leader + won) % 3 == seat) + best(hands, (leader + won) % 3, (), seat)
        turn = (leader + len(trick)) % 3
        duties = [trick[0].suit, trump][: 1 + must_trump] if trick else []
        legal = next(
            filter(None, ([card for card in hands[turn] if card.suit == suit] for suit in duties)), hands[turn]
        )
        results = [best(tuple(hand - {card} for hand in hands), leader, (*trick, card), seat) * sign for card in legal]
        return sign * (max if turn == seat else min)(results, default=0)

    hands = tuple(map(frozenset, position.hands))
    return tuple(position.won[seat] + best(hands, position.leaders[-1], position.trick, seat) for seat in range(3))


def ending(seed, trump, most, kitty=0):
    """Few suits make the ranks matter."""
    luck = random.Random(seed)
    rules, tricks = POLISH if trump == "misere" else MUST_TRUMP, luck.randint(2, most)
    suits = luck.sample(teendo.SUITS, luck.choice([2, 3, 4, 4]))
    cards = luck.sample([card for card in rules.pack if card.suit in suits], 3 * tricks + kitty)
    deal = teendo.Deal(rules, tuple(Hand(cards[seat : 3 * tricks : 3]) for seat in range(3)), Hand(cards[3 * tricks :]))
    position = Position.start(deal, "misere" if trump == "misere" else luck.choice(suits), leader=luck.randrange(3))
    for _ in range(0 if kitty else luck.choice([0, 0, 1, 2, 3])):
        position = position.play(luck.choice(list(position.legal)))
    return position


BOTH = pytest.mark.parametrize("trump", ["misere", "must_trump"])


def test_the_reference_answers():
    for row in rows("polish"):
        rules = Rules(row["game"], **row.get("options", {}))
        found = teendo.solve(row["deal"], row["trump"], game=rules, leader=row["leader"], played=row.get("played"))
        assert list(found.guaranteed) == row["guaranteed"], row


@BOTH
def test_endings_agree_with_a_plain_search(trump):
    for seed in range(150):
        position = ending(seed, trump, 4)
        assert teendo.solve(position).guaranteed == plain_guarantees(position), position


@BOTH
def test_card_values_lines_and_arrays_agree_with_solve(trump):
    for seed in range(25):
        position = ending(seed, trump, 6)
        values, seat, sign = teendo.card_values(position), position.to_play, position.trump.sign
        assert all(result == teendo.solve(position.play(card)) for card, result in values.items())
        assert values[values.best].guaranteed[seat] == sign * max(
            sign * one.guaranteed[seat] for one in values.values()
        )
        assert teendo.line_of_play(position, seat=seed % 3).tricks[seed % 3] == values.now.guaranteed[seed % 3]
        assert sum(values.now.share) == pytest.approx(position.deal.tricks)
        now, after = teendo.solve_positions([position], each_card=True)
        card = values.best
        assert tuple(now[0]) == values.now.guaranteed
        assert tuple(after[0, teendo.SUITS.index(card.suit), card.rank - 2]) == values[card].guaranteed


@BOTH
def test_the_best_discard_is_the_best_of_all(trump):
    for seed in range(8):
        start = ending(seed, trump, 4, kitty=4)
        ask, sign = {"trump": start.trump, "leader": start.leaders[0]}, start.trump.sign
        every = combinations(start.deal.hands[0] | start.deal.kitty, 4)
        best = max(sign * teendo.solve(start.deal, discard=cards, **ask).guaranteed[0] for cards in every)
        assert teendo.best_discard(start.deal, **ask).guarantee == sign * best


def test_a_selfish_result_obeys_must_trump():
    ending = "2H 3C / 2S 4C / AH AC"
    assert teendo.solve_selfish(ending, "S", game=MUST_TRUMP).tricks[1] == 1
    with pytest.raises(teendo.IllegalActionError, match="must trump with one of 2♠"):
        teendo.solve(ending, "S", game=MUST_TRUMP, played="2H 4C")
    with pytest.raises(teendo.InputError, match="no selfish result"):
        teendo.solve_selfish(ending, "misere")


def test_misere_belongs_to_the_polish_game():
    words = np.array([[Hand(cards).bits for cards in ("AS 2H", "2S AH", "3S 3H")]], np.uint64)
    assert teendo.solve_positions(words, trump="misere").tolist() == [
        list(teendo.solve("AS 2H / 2S AH / 3S 3H", "BL").guaranteed)
    ]
    with pytest.raises(teendo.InputError, match="3-5-8 has no misère"):
        teendo.solve_positions(words, trump="misere", game="3-5-8")
    with pytest.raises(teendo.InputError, match="3-2-5 has no misère"):
        teendo.solve("AS / KS / QS", "misere", game="3-2-5")


def test_an_answer_reads_the_right_way_round():
    result = teendo.Result(POLISH, Suit.MISERE, 16, (3, 9, 11))
    assert (result.at_least, result.at_most) == ((0, 2, 4), (3, 9, 11))
    assert result.outlook == ("sure", "depends", "depends")
    assert result.verdict()[0] == "Caller may take 3, and need take no more than 3."
    assert teendo.Result(POLISH, Suit.MISERE, 16, (10, 4, 4)).outlook == ("short", "sure", "sure")
    assert [teendo.quota_mark(tricks, 3, Suit.MISERE) for tricks in (1, 3, 4)] == ["+2", "=", "-1"]


def test_a_table_that_is_stopped_has_the_rows_that_were_done():
    stop, deal = teendo.Stop(), ending(1, "misere", 5, kitty=4).deal
    assert list(teendo.trump_table(deal)) == list(Suit)
    assert list(teendo.trump_table(deal, spent="S NT")) == ["H", "D", "C", "misere"]
    with pytest.raises(teendo.SearchStopped) as stopped:
        teendo.trump_table(teendo.random_deal(POLISH, 1), stop=stop, progress=lambda done, _: done and stop.set())
    assert list(stopped.value.done) == ["S"]
