"""What must be right with no option given, each kind with its example and then as a seeded property."""

import csv
import errno
import io
import json
import os
import random
import shutil
import signal
import sys
import time
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import teendo
from command_line import ask, json_lines, on_unix, run, started
from fuzz_inputs import VALID, mutated
from known import DEAL
from random_play import random_states
from teendo_cli.service.asks import ASKS, reply_to

KITTY = "Q542.9432.J53.T9653 T73.KQT7.A982.QJ872 A986.AJ65.KQT764.K4 KJ.8..A"
NUMBERS = ["zero", "one", "two", "three", "four", "five"]


def lengths(hand):
    return [len(hand.of_suit(suit)) for suit in teendo.SUITS]


@pytest.mark.parametrize("where", ["6+ S 4+ H", "6 spades 4 hearts", "6+S4+H", "six spades four hearts", "S>=6 H>=4"])
def test_lengths_need_no_comma(where):
    for number in range(20):
        spades, hearts, *_ = lengths(teendo.random_deal("3-5-8", 1, number, where=f"dealer: {where}").hands[2])
        assert (spades >= 6, hearts >= 4) == (True, True)


@pytest.mark.parametrize("where", ["S 6", "spades 6 hearts 4", "5 S H", "6+", "6 4 S"])
def test_what_could_be_a_length_or_a_card_is_refused(where):
    with pytest.raises(teendo.InputError, match="where"):
        teendo.random_deal("3-5-8", where=f"0: {where}")


def a_condition(luck, suit):
    """Return a condition in one of its spellings, and what it means."""
    count, word = luck.randint(2, 5), luck.choice([suit, suit.word, suit.symbol])
    card = teendo.Card(luck.choice("23456789TJQKA") + suit)
    spellings = {
        f"{count}+ {word}": lambda held: len(held) >= count,
        f"at most {count} {word}": lambda held: len(held) <= count,
        f"{count} {word}": lambda held: len(held) == count,
        f"{NUMBERS[count]} {suit.word}": lambda held: len(held) == count,
        f"{count}-{count + 1} {word}": lambda held: len(held) in (count, count + 1),
        f"{suit}<{count}": lambda held: len(held) < count,
        f"no {word}": lambda held: not held,
        card: lambda held: card in held,
    }
    return luck.choice(list(spellings.items()))


def test_every_accepted_condition_holds_in_the_deals_drawn():
    luck, accepted = random.Random(1), 0
    for number in range(300):
        parts = {suit: a_condition(luck, suit) for suit in luck.sample(teendo.SUITS, luck.randint(1, 3))}
        where = "1: " + luck.choice([" ", ", ", " and "]).join(text for text, _ in parts.values())
        try:
            hand = teendo.random_deal("3-5-8", 1, number, where=where).hands[1]
        except teendo.InputError:
            continue
        accepted += 1
        assert all(holds(hand.of_suit(suit)) for suit, (_, holds) in parts.items()), where
    assert accepted > 270


def test_high_sevens_count_as_trumps():
    high = teendo.Rules(sevens_high=True)
    both = teendo.advise("A.A.AKQJT98.A", "D", game=high, where="1: 2 trumps", samples=50, seed=1)
    neither = teendo.advise("A.A.AKQJT98.A", "D", game=high, where="1: no trumps", samples=50, seed=1)
    assert both.choices[0].tricks_by_seat[1] >= 2
    assert neither.choices[0].tricks_by_seat[1] < 1 < neither.choices[0].tricks_by_seat[2]


def test_with_no_trump_a_small_card_may_be_a_seven():
    found = teendo.solve_range("xxx... .AKQ.. ..AKQ.", "NT", game=teendo.Rules(sevens_high=True))
    assert found.result.guaranteed == (3, 0, 0)


def test_piles_with_no_trump_are_asked_about_and_the_pipe_goes_on():
    piles = "QS(?) 8H(?) TD(?) JC(?) AC(?) / 9S(?) KH(?) AD(?) 8D(?) QC(?)"
    lines = [{"ask": "advise", "hand": "AS KS 7S AH 9C", "game": "7-8", "face_up": piles}, {"deal": DEAL}]
    refused, answered = json_lines(run("batch", input="\n".join(map(json.dumps, lines))))
    assert "which suit is trump" in refused["error"]
    assert answered["best_trump"] == "H"


def test_any_exception_is_that_questions_error(monkeypatch):
    monkeypatch.setattr(teendo, "advise_trump", lambda *_, **__: 1 / 0)
    failed, answered = json_lines(run("batch", input=f'{{"ask": "trump", "cards": "AS KS 7S AH 9C"}}\n{DEAL}'))
    assert "ZeroDivisionError" in failed["error"]
    assert answered["best_trump"] == "H"


def test_limits_bound_the_reading_of_a_long_record():
    stop = teendo.Stop()
    stop.set()
    record = "options: target=none\n" + f"deal: {DEAL}\nsettled\ntrump: S\nplayed: ? ? ?\ntricks: 5 3 2\n" * 50
    with pytest.raises(teendo.SearchStopped, match="filled in"):
        teendo.solve(record, stop=stop)
    assert reply_to("record", {"record": record}, teendo.Limits(stop=stop)).status == 503


@pytest.mark.parametrize("deal", ["AKQJ.AK.AK.AK T987..QJT.QJT .QJT987.98.98", "AKQJ.AK.AK.AK"])
def test_giving_up_a_sure_line_is_a_mistake_and_never_bad_luck(deal):
    answer = ask("review", deal=deal, trump="S", played="AH 7S 7H", seat=0)
    [mistake] = answer["mistakes"]
    assert (mistake["action"], mistake["best"][1]) == ("AH", "S")
    assert "10 tricks" in mistake["why"]
    assert not any(made["unlucky"] or made["sound"] for made in answer["decisions"])


def check_sums(advice):
    view, best = advice.view, advice.choices[0]
    for choice in advice.choices:
        assert sum(choice.tricks_by_seat) == pytest.approx(view.rules.tricks)
        assert choice.interval[0] <= choice.tricks == choice.tricks_by_seat[view.seat] <= choice.interval[1]
        if view.phase == "play" and view.caught is None:
            assert best.points - choice.points == pytest.approx(best.tricks - choice.tricks)


def test_the_figures_of_a_sure_line_add_up():
    played = "JS TS 7S 9D QD KD 8S 9S 8C KH 9H JD AD 8D QC QS 7H QH KS 8H"
    check_sums(teendo.advise("TD JC TC 9C", "C", game="3-2-5", played=played))


@pytest.mark.parametrize("game", teendo.GAMES)
def test_the_figures_of_advice_add_up_to_the_hand(game):
    for seed in range(3):
        for state in islice(random_states(game, seed), seed, None, 3):
            check_sums(teendo.advise(state, samples=40, seed=seed, threads=1))


def test_the_answer_says_when_it_has_seen_the_kitty():
    assert "kitty in view" in " ".join(run("solve", KITTY, "-t", "S").stdout.split())
    assert "kitty in view" in ask("discard", deal=KITTY, trump="S")["notes"][0]
    assert "notes" not in ask("solve", deal=KITTY, trump="S", game="9-5-2")


def test_a_card_of_7_8_is_turned_at_once_but_not_in_an_older_record():
    state = teendo.GameState.start("7-8", seed=1).apply("trump S")
    top, under = state.deal.piles[0][0]
    assert under in state.apply(top).view().face_up[0]
    record = teendo.format_record(state.apply(top))
    assert teendo.parse_record(record) == state.apply(top)
    older = teendo.parse_record(record.replace("options: turn_at_once\n", ""))
    assert under not in older.view().face_up[0]
    assert "options" not in teendo.format_record(older)


def test_a_pull_may_be_waived():
    state = teendo.GameState(teendo.Standing.start(up=(2, -2, 0)), 1).apply("deal").apply("trump S")
    assert list(map(str, state.legal)) == ["pull", "pass"]
    assert str(teendo.bot_action(state, lambda view, rng: "pass")) == "pull"
    end = state.apply("pass").apply("pass")
    assert end.position.hands == state.deal.hands
    assert teendo.format_record(end).startswith("teendo record 2\n")
    assert teendo.parse_record(teendo.format_record(end)) == end
    assert teendo.advise(state, samples=400, seed=1)["pass"].points < teendo.advise(state, seed=1)["pull"].points


def test_a_title_names_the_game_where_the_cards_cannot():
    assert teendo.parse_deal(f"Our 9-5-2 night\n{KITTY}").game == "9-5-2"
    assert teendo.tell(f"Our 9-5-2 night\ndeal: {KITTY}\ntrump: S").game == "9-5-2"
    assert teendo.keep_score(["Sunday's 9-5-2 game", "5 2 9"], game=None).game == "9-5-2"


def test_the_tricks_under_a_printed_table_are_read():
    told = teendo.tell(run("solve", DEAL, "-t", "C", "--played", "AH 9H 7H TH").stdout)
    assert (told.trump, told.played) == ("C", ("AH", "9H", "7H", "TH"))


def test_csv_survives_a_spreadsheet():
    written = run("batch", "--csv", "-t", "S", input=f"{DEAL}\n...x ...x .A..").stdout_bytes
    assert written.startswith(b"\xef\xbb\xbfline,")
    whole, unsure = csv.DictReader(io.StringIO(written.decode("utf-8-sig")))
    assert (whole["game"], unsure["lower_0"], unsure["upper_0"]) == ("325", "0", "1")
    assert json_lines(run("batch", input=written))[0]["guaranteed"] == [4, 5, 0]


@pytest.mark.parametrize(
    "deal",
    ["K? Q? / A? Q? / A? K?", "?KQ ?A ?- ?9 / ?A ?KQ ?9 ?- / ?J ?J ?J ?J", "? K 9 ? Q / ? A ? J 8 / ? 8 ? 7 ? 9"],
)
def test_suits_that_became_question_marks_are_named_as_the_cause(deal):
    with pytest.raises(teendo.InputError, match="CSV UTF-8"):
        teendo.tell(deal)


def test_a_drive_that_can_neither_lock_nor_sync_still_saves(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    monkeypatch.setattr(os, "fsync", refuse)
    run("match", "--seed", 1, "--max-hands", 1, "--save", tmp_path / "match.txt")
    assert teendo.read_record(tmp_path / "match.txt").standing.number == 2


def test_rows_of_words_may_be_lists_or_a_frame():
    rows = [[hand.bits for hand in teendo.parse_deal(DEAL).hands]]
    trumps = np.array(["spades"], np.dtypes.StringDType())
    for hands in (rows, pytest.importorskip("pandas").DataFrame(rows)):
        assert teendo.solve_positions(hands, trump=trumps).tolist() == [[4, 5, 0]]
        assert teendo.solve_batch(hands)[0, 0].tolist() == [4, 5, 0]
    with pytest.raises(teendo.InputError, match="uint64"):
        teendo.solve_positions(np.array(rows, float), trump="S")


def is_running(pid):
    status = Path(f"/proc/{pid}/status")
    return status.exists() and "zombie" not in status.read_text()


@on_unix
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("sh"), reason="looks in /proc")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("duplicate", [[], ["--duplicate"]])
def test_a_hung_bot_and_its_children_end_with_teendo(tmp_path, ending, duplicate):
    (script := tmp_path / "run.sh").write_text("sleep 100 &\nread question\necho $! >&2\nwait\n")
    with started("match", *duplicate, "--bots", f"cmd:sh {script}") as process:
        child = int(process.stderr.readline())
        process.send_signal(ending)
        assert process.wait(30) == 128 + ending
    assert any(not is_running(child) or time.sleep(0.1) for _ in range(100))


@pytest.mark.parametrize("name", ASKS)
def test_any_mutation_of_a_question_gets_an_answer_or_one_clear_error(name):
    luck = random.Random(name)
    assert reply_to(name, VALID[name], teendo.Limits()).status == 200
    for _ in range(120):
        fields = mutated(mutated(VALID[name], luck), luck) if luck.random() < 0.3 else mutated(VALID[name], luck)
        status, body = reply_to(name, fields, teendo.Limits(0.05, threads=1))
        assert status != 500, (fields, body)
        assert "\n" not in body.get("error", "")
        json.dumps(body, allow_nan=False)
