"""One long search on several threads."""

import threading

import pytest

import teendo
from known import rows
from teendo.solving import engine

KNOWN = rows("sixteen")
WITH_KITTY = teendo.random_deal("3-5-8", 14)


@pytest.mark.parametrize("threads", [2, 3, 16])
def test_any_number_of_threads_gives_the_known_guarantees(threads):
    for row in KNOWN[threads::9]:
        result = teendo.solve(row["deal"], row["trump"], game=row["game"], leader=row["leader"], threads=threads)
        assert list(result.guaranteed) == row["guaranteed"], row


def test_tables_that_fill_up_change_nothing():
    for row in KNOWN[:4]:
        result = teendo.solve(row["deal"], row["trump"], game=row["game"], leader=row["leader"], threads=2, table_mb=1)
        assert list(result.guaranteed) == row["guaranteed"], row


def test_cards_and_discards_do_not_depend_on_the_threads():
    def answers(threads):
        engine.forget()
        return teendo.card_values(WITH_KITTY, "S", threads=threads), teendo.trump_table(WITH_KITTY, threads=threads)

    assert answers(4) == answers(1)


def test_searches_alone_and_in_a_team_may_take_turns_on_one_table():
    for number, row in enumerate(KNOWN[:4]):
        for threads in (2, 1, 2, 2):
            result = teendo.solve(row["deal"], row["trump"], game=row["game"], leader=row["leader"], threads=threads)
            assert list(result.guaranteed) == row["guaranteed"], (number, threads)


def test_one_member_finds_what_another_proved():
    position = teendo.Position.start(KNOWN[0]["deal"], KNOWN[0]["trump"], game=KNOWN[0]["game"])
    one, other = (engine.Searcher(1 << 26, engine.weights()) for _ in range(2))
    team = engine.Team((one, other))
    question = engine.layout(position), 0, KNOWN[0]["guaranteed"][0] + 1
    assert not one.can_take(*question)
    assert not other.can_take(*question)
    assert other.nodes == 0 < one.nodes
    with pytest.raises(ValueError, match="only one team"):
        engine.Team((one,))
    team.disband()
    other.clear()
    other.can_take(*question)
    assert other.nodes == one.nodes


def test_a_member_that_has_missed_most_of_the_news_is_still_right():
    for row in KNOWN[:6]:
        position = teendo.Position.start(row["deal"], row["trump"], game=row["game"], leader=row["leader"])
        one, other = (engine.Searcher(1 << 26, engine.weights()) for _ in range(2))
        team = engine.Team((one, other))
        one.card_values(engine.layout(position))
        assert list(other.guarantees(engine.layout(position))[0]) == row["guaranteed"]
        team.disband()


def test_every_thread_given_is_started_and_ended(monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread) or start(thread))
    teendo.solve(teendo.random_deal("3-2-5", 1), "S", threads=8)
    assert not started
    teendo.solve(KNOWN[0]["deal"], "S", game=KNOWN[0]["game"], threads=8)
    assert [thread.is_alive() for thread in started] == [False] * 7


def test_a_system_with_no_threads_to_give_still_gets_the_answer(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    row = KNOWN[0]
    result = teendo.solve(row["deal"], row["trump"], game=row["game"], leader=row["leader"], threads=4)
    assert list(result.guaranteed) == row["guaranteed"]


def test_progress_stays_in_the_calling_thread():
    callers = set()
    teendo.best_discard(WITH_KITTY, "S", threads=3, progress=lambda *_: callers.add(threading.current_thread()))
    assert callers == {threading.current_thread()}


@pytest.mark.parametrize("threads", [1, 2])
def test_a_table_stopped_among_its_discards_names_the_first_unfinished_trump(threads):
    stop = teendo.Stop()
    with pytest.raises(teendo.SearchStopped, match="with hearts as trump"):
        teendo.trump_table(WITH_KITTY, threads=threads, stop=stop, progress=lambda done, _: done and stop.set())


def test_ctrl_c_while_the_helpers_start_is_an_interrupted_search(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    row = KNOWN[0]
    question = {"deal": row["deal"], "trump": row["trump"], "game": row["game"], "leader": row["leader"], "threads": 2}
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", interrupt)
        with pytest.raises(KeyboardInterrupt) as caught:
            teendo.solve(**question)
    assert caught.type is teendo.SearchInterrupted
    assert list(teendo.solve(**question).guaranteed) == row["guaranteed"]
