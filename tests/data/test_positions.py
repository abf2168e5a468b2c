"""Sets of labelled positions. format-2/positions is never rewritten: it pins their columns and the observation."""

import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import teendo
from command_line import json_lines, run
from teendo.learning.observations import observation_of

STORED = Path(__file__).with_name("format-2") / "positions"
RUN = {"bots": "quick,rules", "seed": 1}
ACTIONS = teendo.VectorEnv.ACTIONS


def cards_in(row, name):
    return teendo.Hand.from_bits(sum(row[f"{name}_{suit}"] << 16 * at for at, suit in enumerate("SHDC")))


def check_rows(folder, every=1):
    """Each column says what the row's history does."""
    data, rows = teendo.load_positions(folder), pq.read_table(folder).to_pylist()
    rules, seats = data.rules, range(data.rules.seats)
    assert [row["place"] for row in rows] == list(range(rules.seats * rules.tricks)) * (data.numbers[-1] + 1)
    for at, row in list(enumerate(rows))[::-every]:
        state = teendo.parse_record(data.history[at])
        view, position, after = state.view(), state.position, teendo.card_values(row["history"])
        assert rules.no_trump_no_deal or state.deal == teendo.random_deal(rules, data.seed, row["number"])
        assert (row["seat"], row["trump"], row["place"]) == (data.seat[at], view.trump, len(view.played))
        assert (view.seat, ACTIONS[data.action[at]]) == (row["seat"], row["card"])
        if rows[at + 1 :] and rows[at + 1]["place"]:
            assert teendo.parse_record(rows[at + 1]["history"]).position == position.play(row["card"])
        assert data.observation[at].tobytes() == row["observation"] == observation_of(view).tobytes()
        assert {ACTIONS[number] for number in np.flatnonzero(data.mask[at])} == set(position.legal)
        for card in rules.pack:
            wanted = list(after[card].guaranteed) if card in position.legal else [-1] * rules.seats
            assert [row[f"after_{card}_{seat}"] for seat in seats] == data.values[at, ACTIONS.index(card)].tolist()
            assert data.values[at, ACTIONS.index(card)].tolist() == wanted
        for seat in seats:
            played = teendo.Hand(card for place, card in enumerate(view.played) if view.seat_of(place) == seat)
            assert cards_in(row, f"played_{seat}") == played
            assert cards_in(row, f"hand_{seat}") == position.deal.cards_of(seat) - played
            assert cards_in(row, f"hand_{seat}").bits == data.hands[at, seat]
            assert not rules.piles or view.face_up[seat] <= cards_in(row, f"known_{seat}")
        assert view.hand <= cards_in(row, f"known_{view.seat}") <= cards_in(row, f"hand_{view.seat}")
        assert view.discard <= cards_in(row, "aside") <= view.discard | view.sand


@pytest.mark.parametrize("game", [*teendo.GAMES, teendo.Rules(sevens_high=True, owing_tricks=True)], ids=repr)
def test_rows_of_every_game(game, tmp_path):
    check_rows(teendo.write_dataset(tmp_path, game=game, deals=1, bots="random,quick", seed=4), every=7)


def test_the_stored_set_still_opens_and_carries_on(tmp_path):
    check_rows(STORED, every=4)
    folder = shutil.copytree(STORED, tmp_path / "set")
    assert teendo.load_positions(folder).bots == ("quick", "rules", "rules")
    teendo.write_dataset(folder, deals=3, **RUN)
    assert teendo.load_positions(folder).numbers.tolist() == [0] * 30 + [1] * 30 + [2] * 30
    assert pq.read_table(folder)[:60].equals(pq.read_table(STORED))


def test_each_seat_has_its_own_bot(tmp_path):
    data = teendo.load_positions(teendo.write_dataset(tmp_path, deals=1, **RUN))
    for history, seat, action in zip(data.history, data.seat, data.action, strict=True):
        assert teendo.bot_action(teendo.parse_record(history), teendo.BOTS[data.bots[seat]]).card == ACTIONS[action]


def test_a_broken_run_ends_with_the_rows_of_an_unbroken_one(tmp_path):
    settings, stop = {"deals": 5, "bots": "beginner,random", "seed": 2}, teendo.Stop()
    with pytest.raises(teendo.SearchStopped, match="with 2 of 5 deals"):
        teendo.write_dataset(
            tmp_path / "a",
            shard_size=2,
            stop=stop,
            progress=lambda *_: (tmp_path / "a/part-000000.parquet").exists() and stop.set(),
            **settings,
        )
    with pytest.raises(teendo.InputError, match="holds only 2 of its 5"):
        teendo.load_positions(tmp_path / "a")
    assert teendo.load_positions(tmp_path / "a", partial=True).missing == 3
    carried_on, whole = (teendo.write_dataset(tmp_path / name, threads=len(name), **settings) for name in ("a", "bb"))
    assert pq.read_table(carried_on).equals(pq.read_table(whole))


def test_every_number_is_exact_in_a_float():
    types = {field.type for field in pq.read_table(STORED).schema if field.name != "number"}
    assert types == {pa.string(), pa.int8(), pa.int16(), pa.binary(teendo.VectorEnv.FIELDS["events"].stop)}


def test_pandas_polars_and_duckdb_read_them():
    duckdb, pandas, polars = map(pytest.importorskip, ["duckdb", "pandas", "polars"])
    cards = [ACTIONS[action] for action in teendo.load_positions(STORED).action]
    assert pandas.read_parquet(STORED)["card"].tolist() == polars.read_parquet(STORED)["card"].to_list() == cards
    assert [card for (card,) in duckdb.sql(f"select card from '{STORED}/*.parquet'").fetchall()] == cards


def test_kinds_and_bots_are_not_mixed(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "set")
    for bots in (None, "quick"):
        with pytest.raises(teendo.InputError, match=r"a different run: .* played by quick, rules, rules"):
            teendo.write_dataset(folder, deals=3, seed=1, bots=bots)
    with pytest.raises(teendo.InputError, match="holds positions, not deals: load_positions"):
        teendo.load_dataset(folder)
    with pytest.raises(teendo.InputError, match="holds deals, not positions: load_dataset"):
        teendo.load_positions(STORED.with_name("3-2-5"))
    with pytest.raises(teendo.InputError, match="its bots are random, novice"):
        teendo.write_dataset(tmp_path / "own", deals=1, bots=lambda view, rng: view.legal[0])


def test_the_command(tmp_path):
    arguments = "dataset", "--deals", 2, "--bots", "quick", "--out", tmp_path
    assert "holds 60 positions from 2 deals of 3-2-5" in run(*arguments).stdout
    assert json_lines(run(*arguments, "--json"))[0]["positions"] == 60
