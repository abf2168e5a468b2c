import os
import random
import subprocess
import sys
import threading

import pytest

import teendo
from random_play import after_cards
from teendo import Rules
from teendo.bots import duplicate, players
from teendo.core.effort import budget

HOUSE_RULES = [
    Rules("3-2-5", owing_tricks=True, no_trump_no_deal=True, sevens_high=True, keep_in_suit=0, target=None),
    Rules("532"),
    Rules("3-5-8", must_give=True, kitty_first=True, winning_tricks=None),
    Rules("9-5-2", target=None),
    Rules("7-8", turn_at_once=True),
]


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_they_play_legal_matches_that_a_seed_repeats(rules, monkeypatch):
    monkeypatch.setattr(players, "budget", lambda rules: budget(rules)._replace(expert_deals=100))
    bots = ["expert", "quick", "beginner"][-rules.seats :]
    one, again = (teendo.play_match(rules, bots, seed=2, max_hands=3) for _ in range(2))
    assert one == again
    assert one.standing.hands


@pytest.mark.parametrize("rules", [*HOUSE_RULES, Rules("polish-3-5-8")], ids=repr)
def test_a_table_of_quick_bots_plays_as_each_would_if_asked_in_turn(rules):
    def asked(view, rng):
        return players.quick_bot(view, rng)

    for start in (teendo.GameState.start(rules, seed=1), after_cards(rules, 2, 4), after_cards(rules, 3, 17)):
        together, in_turn = (teendo.play_match(start, bot, max_hands=7) for bot in ("quick", asked))
        assert together == in_turn
        assert teendo.format_record(together) == teendo.format_record(in_turn)


@pytest.mark.parametrize(
    ("stronger", "weaker", "deals"), [("quick", "rules", 80), ("rules", "beginner", 50), ("beginner", "random", 20)]
)
def test_each_bot_beats_the_one_below_it(stronger, weaker, deals):
    result = teendo.play_duplicate("3-2-5", [stronger, weaker], deals=deals, debts=False, seed=1, threads=1)
    assert result.interval[0][0] > 0


@pytest.fixture
def _always_in_workers(monkeypatch):
    monkeypatch.setattr(duplicate, "WORTH_WORKERS", 0)


@pytest.mark.usefixtures("_always_in_workers")
def test_duplicate_play_gives_the_same_result_on_any_number_of_cores(tmp_path):
    def first_legal(view, rng):
        (tmp_path / str(os.getpid())).touch()
        return view.legal[0]

    one, three = (teendo.play_duplicate("532", ["quick", first_legal], deals=30, seed=1, threads=n) for n in (1, 3))
    assert one == three
    assert len(list(tmp_path.iterdir())) > 1


@pytest.mark.usefixtures("_always_in_workers")
@pytest.mark.parametrize(
    ("start", "error"),
    [("loky.backend.process.LokyProcess.start", BlockingIOError), ("threading.Thread.start", RuntimeError)],
)
def test_duplicate_play_goes_on_alone_where_nothing_else_can_start(start, error, monkeypatch):
    def refuse(*given, **more):
        raise error

    alone = teendo.play_duplicate("532", "quick,random", deals=5, seed=1, threads=1)
    monkeypatch.setattr(start, refuse)
    assert teendo.play_duplicate("532", "quick,random", deals=5, seed=1, threads=2) == alone


@pytest.mark.usefixtures("_always_in_workers")
def test_a_users_bot_stays_in_this_process_unless_threads_are_asked_for():
    processes = set()

    def noting(view, rng: random.Random):
        processes.add(os.getpid())
        return view.legal[0]

    assert teendo.play_duplicate("3-2-5", [noting, "random"], deals=5).deals == 5
    assert processes == {os.getpid()}
    lock = threading.Lock()
    with pytest.raises(teendo.InputError, match="sent to another process"):
        teendo.play_duplicate("3-2-5", [lambda view, rng: lock and view.legal[0], "random"], deals=5, threads=2)


def test_a_bot_that_fails_in_a_worker_is_named(tmp_path):
    (tmp_path / "late.py").write_text(
        "import os\n"
        "FIRST = os.environ.setdefault('FIRST', str(os.getpid()))\n"
        "def bot(view, rng):\n"
        "    print('thinking')\n"
        "    return view.legal[0] if FIRST == str(os.getpid()) else 1 / 0\n"
    )
    command = ["-m", "teendo_cli", "match", "--deals", "5000", "--threads", "2", "--bots", "late:bot,random"]
    done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "the bot late:bot failed" in done.stderr.splitlines()[-1]
    assert "ZeroDivisionError" in done.stderr.splitlines()[-1]
