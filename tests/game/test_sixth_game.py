"""The recipe for a sixth game in docs/development.md, followed for a game of twelve tricks."""

import pytest

import teendo
from teendo.core import rules as games

PACK = teendo.Hand(card for card in teendo.Rules("3-5-8").pack if card.rank >= 6)
FIVE_UP = teendo.Hand(card for card in teendo.Rules("3-5-8").pack if card.rank >= 5)
ROW = {"title": "Three Four Five", "pack": PACK, "tricks": 12, "quotas": (5, 4, 3), "target": 10}
WITH_KITTY = {"pack": FIVE_UP, "caller": 2, "call_cards": 12, "kitty_size": 4, "exchange": True}


@pytest.fixture(params=[{"pulling": True}, WITH_KITTY], ids=["pulling", "kitty"])
def game(request, monkeypatch):
    monkeypatch.setitem(games._GAMES, "3-4-5", ROW | request.param)
    monkeypatch.setitem(games._NAMES, "3-4-5", "3-4-5")
    return "3-4-5"


def test_every_decision_gets_advice_and_a_second_look(game):
    state = teendo.play_match(game, "random", seed=2, max_hands=2)
    assert teendo.parse_record(teendo.format_record(state)) == state
    views = {before.phase: before.view() for before, _ in state.history(2)}
    assert len(views) >= 4
    for view in views.values():
        assert teendo.advise(view, samples=2, seed=1).best in view.legal
    review = teendo.review_hand(state, cards_only=True)
    judged = [made.verdict for made in teendo.judge(review, samples=2).decisions if made.verdict]
    assert judged == [verdict for verdict in review.cards if verdict.cost] != []


def test_its_speed_is_measured_on_a_fitting_number_of_deals(game):
    def at_first_report(done, total):
        raise LookupError(total)

    with pytest.raises(LookupError, match=r"^150$"):
        teendo.measure_speed(game, progress=at_first_report)
    assert teendo.measure_speed(game, deals=2).tables_per_second > 0
