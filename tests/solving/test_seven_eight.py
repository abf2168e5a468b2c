import random
from functools import cache

import pytest

import teendo
from known import rows
from teendo.core.tricks import ranking
from teendo.deals.position import Position
from teendo.solving import engine

PACK = list(teendo.Rules("7-8").pack)

SPADES = ranking(teendo.Rules(), teendo.Suit.SPADES)


def random_position(rng, tricks):
    """An ending with any number of piles, some way into its play. Few suits make long fights in each."""
    suits = rng.sample("SHDC", rng.choice([2, 3, 4]))
    cards = rng.sample([card for card in PACK if card.suit in suits], 2 * tricks)
    hands = []
    for own in cards[:tricks], cards[tricks:]:
        piles = [f"{own.pop()}({own.pop()})" for _ in range(rng.randint(0, min(5, tricks // 2)))]
        hands.append(" ".join(own + piles))
    trump = rng.choice(["S", "H", "D", "C", "NT"])
    position = Position.start(" / ".join(hands), trump, game="7-8", leader=rng.randrange(2))
    for _ in range(rng.randrange(4)):
        if position.legal:
            position = position.play(rng.choice(list(position.legal)))
    return position


def plain_search(deal, trump):
    """Return a function that gives seat 0's tricks for the whole hand, by trying every card."""
    order = ranking(deal.rules, trump)
    under = {top: covered for own in deal.piles for top, covered in own}

    @cache
    def to_come(hands, leader, led):
        if not hands[0]:
            return 0
        seat, found = leader ^ bool(led), []
        following = [card for card in hands[seat] if led and order.suit_of(card) == order.suit_of(led)]
        for card in following or hands[seat]:
            if led:
                winner = leader ^ order.winner((led, card))
                after = tuple(frozenset(under.get(c) if c in (led, card) else c for c in own) - {None} for own in hands)
                found.append((winner == 0) + to_come(after, winner, None))
            else:
                found.append(to_come(hands, leader, card))
        return min(found) if seat else max(found)

    def tricks(position):
        hands, leader = [frozenset(hand) for hand in position.hands], position.leaders[-1]
        hands[leader] |= set(position.trick)
        return position.won[0] + to_come(tuple(hands), leader, position.trick[0] if position.trick else None)

    return tricks


def check_against_plain_search(position):
    deal, plain = position.deal, plain_search(position.deal, position.trump)
    where = {"leader": position.leaders[0], "played": position.played}
    values = teendo.card_values(deal, position.trump, **where)
    assert values.now == teendo.solve(deal, position.trump, **where)
    assert values.now.guaranteed == (plain(position), deal.tricks - plain(position)), position
    expected = {card: plain(position.play(card)) for card in position.legal}
    assert {card: result.guaranteed[0] for card, result in values.items()} == expected, position


@pytest.fixture(params=[True, False], ids=["pext", "portable"])
def either_cpu(request, monkeypatch):
    monkeypatch.setattr(engine, "PEXT", request.param)
    engine.forget()
    yield request.param
    engine.forget()


def test_small_endings_match_a_plain_search(either_cpu):
    rng = random.Random(either_cpu)
    for _ in range(250):
        check_against_plain_search(random_position(rng, rng.randint(1, 7)))


def test_whole_deals_match_the_reference(either_cpu):
    for row in rows("seven-eight"):
        result = teendo.solve(row["deal"], row["trump"], leader=row["leader"])
        assert list(result.guaranteed) == row["guaranteed"], row
        assert result.guaranteed == result.at_most == result.share


def test_a_table_that_keeps_filling_up_changes_nothing():
    for row in rows("seven-eight")[:8]:
        result = teendo.solve(row["deal"], row["trump"], leader=row["leader"], table_mb=1, threads=16)
        assert list(result.guaranteed) == row["guaranteed"]


def test_best_cards_keep_the_result_to_the_last_trick():
    row = rows("seven-eight")[0]
    played = []
    while values := teendo.card_values(row["deal"], row["trump"], played=played):
        assert list(values.now.guaranteed) == row["guaranteed"]
        played.append(values.best)
    assert list(values.position.won) == row["guaranteed"]


def test_a_trump_table_is_four_solves():
    deal = teendo.random_deal("7-8", 1)
    assert dict(teendo.trump_table(deal)) == {suit: teendo.solve(deal, suit) for suit in "SHDC"}


def test_a_seven_is_a_trump_and_not_of_its_suit():
    assert list(teendo.card_values("AS 9D / 7S 8S", "C", game="7-8", played="AS")) == ["8S"]
    values = teendo.card_values("7S 8D / AC AS", "C", game="7-8")
    assert (values["7S"].guaranteed, values["8D"].guaranteed) == ((2, 0), (1, 1))


def test_a_stopped_search_has_true_bounds():
    row, stop = rows("seven-eight")[0], teendo.Stop()
    stop.set()
    with pytest.raises(teendo.SearchStopped) as stopped:
        teendo.card_values(row["deal"], row["trump"], stop=stop)
    for low, tricks, high in zip(stopped.value.lower, row["guaranteed"], stopped.value.upper, strict=True):
        assert low <= tricks <= high


@pytest.mark.parametrize(
    ("hands", "trick", "piles"),
    [
        ((0x100, 0x100), (), []),  # One card twice.
        ((0x300, 0x400), (), []),  # Unequal hands.
        ((0x300, 0xC00), (), [(0x100, 0x400)]),  # A pile of both seats' cards.
        ((0x300, 0xC00), (0x200,), [(0x100, 0x200)]),  # A covered card led.
    ],
)
def test_the_compiled_search_refuses_what_is_no_position(hands, trick, piles):
    with pytest.raises(ValueError, match="not a"):
        engine.search(engine.borrow(1 << 20), engine.Ending(hands, SPADES, 0, trick, piles))
