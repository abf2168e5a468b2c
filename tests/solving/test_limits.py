"""Time limits, stopping, Ctrl-C, threads and processes."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import teendo
from command_line import on_unix
from known import DEAL, rows
from teendo.solving import engine
from teendo.solving.limits import Limits

# With a table this small the deal takes far longer than any test waits.
SLOW = {"deal": "Q963.Q963.Q963.Q963 KT74.KT74.KT74.KT74 AJ85.AJ85.AJ85.AJ85", "table_mb": 1}
HARD, HARD_ANSWER = "AKJT53.AQJ42.A4.Q98 Q6.KT765.QT652.AKJ6 8742.983.KJ983.T742", (5, 5, 3)
CALLS = {
    "solve": lambda **limits: teendo.solve(**SLOW, trump="D", **limits),
    "trump_table": lambda **limits: teendo.trump_table(**SLOW, **limits),
    "card_values": lambda **limits: teendo.card_values(**SLOW, trump="D", **limits),
    "solve_batch": lambda **limits: teendo.solve_batch([SLOW["deal"]] * 1000, table_mb=1, **limits),
    "solve_positions": lambda **limits: teendo.solve_positions(
        [teendo.Position.start(SLOW["deal"], "D")] * 1000, each_card=True, table_mb=1, **limits
    ),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
each_thread_count = pytest.mark.parametrize("threads", [1, 2])


@each_call
@each_thread_count
def test_a_time_limit_stops_the_search_and_leaves_it_usable(call, threads):
    with pytest.raises(teendo.SearchStopped, match=r"time limit of 0\.01 s"):
        call(time_limit=0.01, threads=threads)
    assert teendo.solve(DEAL, "S", table_mb=1, threads=threads).guaranteed == (4, 5, 0)


@pytest.mark.parametrize("time_limit", [1e-9, 0.001, 0.003])
def test_a_stopped_search_gives_true_bounds_and_spoils_no_later_answer(time_limit):
    with pytest.raises(teendo.SearchStopped) as caught:
        teendo.solve(HARD, "D", time_limit=time_limit, table_mb=99, threads=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert all(low <= true <= high for low, true, high in zip(error.lower, HARD_ANSWER, error.upper, strict=True))
    assert teendo.solve(HARD, "D", table_mb=99, threads=1).guaranteed == HARD_ANSWER
    teendo.solve(DEAL, "S")  # Frees the table that now knows the answer.


@each_call
@each_thread_count
def test_stop_works_from_another_thread(call, threads):
    stop = teendo.Stop()
    threading.Timer(0.02, stop.set).start()
    with pytest.raises(teendo.SearchStopped, match="was stopped"):
        call(stop=stop, threads=threads)


@on_unix
@each_call
@each_thread_count
def test_ctrl_c_stops_every_worker(call, threads, monkeypatch):
    searching, borrow = threading.Event(), engine.borrow
    monkeypatch.setattr(engine, "borrow", lambda size: searching.set() or borrow(size))

    def press_ctrl_c():
        searching.wait()
        time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    before, user = threading.active_count(), threading.Thread(target=press_ctrl_c, daemon=True)
    user.start()
    with pytest.raises(KeyboardInterrupt) as caught:
        call(threads=threads)
    user.join()
    assert caught.type is teendo.SearchInterrupted
    deadline = time.monotonic() + 2  # A helper that was only just starting ends by itself.
    while threading.active_count() > before and time.monotonic() < deadline:
        time.sleep(0.01)
    assert threading.active_count() <= before


@on_unix
def test_another_signal_handlers_error_comes_out_unchanged():
    previous = signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        with pytest.raises(ZeroDivisionError):
            CALLS["solve"](threads=1)
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_the_search_lets_other_threads_run():
    stop = teendo.Stop()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(CALLS["solve"], stop=stop, threads=1)
        time.sleep(0.02)
        stop.set()
    assert isinstance(search.exception(), teendo.SearchStopped)


def guaranteed(row):
    return list(teendo.solve(row["deal"], row["trump"], game=row["game"], leader=row["leader"]).guaranteed)


def test_eight_threads_give_the_serial_answers():
    known = rows("guaranteed")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(guaranteed, known)) == [row["guaranteed"] for row in known]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_child_processes_give_the_same_answers(method):
    deals = [teendo.random_deal("3-2-5", 3, number) for number in range(8)]
    expected = [teendo.trump_table(deal) for deal in deals]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(teendo.trump_table, deals) == expected


@pytest.mark.parametrize(
    "limit",
    [
        {"time_limit": 0},
        {"time_limit": float("nan")},
        {"time_limit": "1"},
        {"threads": 0},
        {"table_mb": 0.5},
        {"stop": 1},
    ],
    ids=str,
)
def test_a_bad_limit_is_named(limit):
    with pytest.raises(teendo.InputError, match=next(iter(limit))):
        teendo.solve(DEAL, "S", **limit)


def test_answers_are_values():
    for make in (
        lambda: teendo.solve(DEAL, "S"),
        lambda: teendo.trump_table(DEAL),
        lambda: teendo.card_values(DEAL, "S"),
    ):
        answer = make()
        assert {answer, make(), pickle.loads(pickle.dumps(answer))} == {answer}
        assert "(4, 5, 0)" in repr(answer)
        with pytest.raises(AttributeError):
            answer.game = "532"


def test_calls_that_share_limits_run_on_one_clock_and_name_the_whole_limit():
    limits = Limits(time_limit=0.05, threads=1)
    time.sleep(0.06)
    assert limits.time_left() == 0
    with pytest.raises(teendo.SearchStopped, match=r"time limit of 0\.05 s"):
        teendo.solve_batch([teendo.random_deal("3-2-5", 1, number) for number in range(8)], within=limits)
    assert Limits(within=Limits()).by_default(3).time_limit == 3
    assert Limits(9, within=Limits(60)).by_default(3).time_limit == 9
    assert Limits(within=Limits(within=Limits(60))).by_default(3).time_limit == 60
    assert Limits(within=Limits().by_default(60)).by_default(3).time_limit == 3
