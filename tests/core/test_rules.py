import pickle

import pytest

from teendo import GAMES, InputError, Rules, quota_mark
from teendo.core.rules import format_options, split_options


@pytest.mark.parametrize(
    ("game", "cards", "tricks", "quotas", "caller", "out_of_play"),
    [
        ("3-2-5", 30, 10, (5, 3, 2), 0, 0),
        ("532", 32, 10, (5, 3, 2), 0, 2),
        ("3-5-8", 52, 16, (5, 3, 8), 2, 4),
        ("9-5-2", 52, 16, (5, 2, 9), 2, 4),
        ("7-8", 30, 15, (8, 7), 0, 0),
    ],
)
def test_the_five_games(game, cards, tricks, quotas, caller, out_of_play):
    rules = Rules(game)
    assert (len(rules.pack), rules.tricks, rules.quotas, rules.caller) == (cards, tricks, quotas, caller)
    assert rules.kitty_size == out_of_play == cards - tricks * rules.seats


def test_the_thirty_card_pack_has_two_sevens():
    assert [card for card in Rules("3-2-5").pack if card.rank < 8] == ["7S", "7H"]


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("3-2-5", ["325", "2-3-5", "5-3-2", "teen-do-paanch", "Teen Do Paanch", "3–2–5"]),
        ("532", ["532", 532]),
        ("3-5-8", ["358", "8-5-3", "sergeant-major"]),
        ("9-5-2", ["952"]),
        ("7-8", ["78", "sath-aath", "saat-aath"]),
    ],
)
def test_other_names(game, names):
    assert {Rules(name).game for name in names} == {game}


def test_options_may_be_text():
    typed = Rules("3-2-5", **{"Sevens-High": "yes", "top seven": "7♠", "quotas": "4,4,2", "target": "never"})
    assert typed == Rules("3-2-5", sevens_high=True, top_seven="S", quotas=(4, 4, 2), target=None)


@pytest.mark.parametrize(
    "rules",
    [*map(Rules, GAMES), Rules("3-2-5", rounds=2), Rules("3-2-5", rounds=2, target=30), Rules("7-8", quotas=(7, 8))],
)
def test_rules_are_rebuilt_from_their_options(rules):
    assert Rules(rules.game, **rules.options) == rules == pickle.loads(pickle.dumps(rules))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("sargent-major", {}, "Did you mean 3-5-8"),
        (None, {}, "unknown game"),
        ("532", {"owing_tricks": True}, "532 has no option 'owing_tricks'"),
        ("3-2-5", {"quotas": (5, 5, 5)}, "add up to 10"),
        ("7-8", {"quotas": (5, 5, 5)}, "needs 2 quotas"),
        ("3-2-5", {"target": 0}, "option target"),
        ("3-2-5", {"sevens_high": "maybe"}, "yes or no"),
        ("3-5-8", {"exchange_order": "random"}, "last_quota, overtricks or this_quota"),
    ],
)
def test_bad_rules_are_named(game, options, message):
    with pytest.raises(InputError, match=message):
        Rules(game, **options)


def test_tricks_are_marked_against_a_quota():
    assert [quota_mark(tricks, 5) for tricks in (3, 5, 6)] == ["-2", "=", "+1"]


@pytest.mark.parametrize(
    ("name", "game"),
    [
        *((name, "3-2-5") for name in ("Three Two Five", "five-three-two", "३-२-५", "तीन दो पाँच", "3/2/5", "३२५")),
        *[("Seven-Eight", "7-8"), ("saat aath", "7-8"), ("५३२", "532"), ("Eight Five Three", "3-5-8")],
    ],
)
def test_a_game_may_be_named_in_words_or_any_digits(name, game):
    assert Rules(name).game == game


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("sevens high", {"sevens_high": True}),
        ("sevens-high, owing-tricks", {"sevens_high": True, "owing_tricks": True}),
        ("Sevens High and top seven S", {"sevens_high": True, "top_seven": "S"}),
        ("sevens-high quotas=4,4,2 owing_tricks", {"sevens_high": True, "quotas": (4, 4, 2), "owing_tricks": True}),
        ("quotas=4, 4, 2; target none", {"quotas": (4, 4, 2), "target": None}),
        ("no trump, no deal, target ५०", {"no_trump_no_deal": True, "target": 50}),
    ],
)
def test_options_are_read_as_people_write_them_and_as_they_are_shown(text, options):
    rules = Rules("3-2-5", **split_options([text]))
    assert rules.options == options
    assert Rules("3-2-5", **split_options([format_options(rules.options)])) == rules


@pytest.mark.parametrize(
    "cell", ["03/02/2005", "2005-03-02", "2005-03-02 00:00:00", "07-Aug", "8-Jul", "Jul-08", "9/5/02", "38413", 38413]
)
def test_a_game_that_a_spreadsheet_made_a_date_is_explained(cell):
    with pytest.raises(InputError, match=r"looks like a date.*write 325"):
        Rules(cell)
