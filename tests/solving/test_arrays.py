"""solve_batch on arrays of words."""

import numpy as np
import pytest

import teendo

DEALS = [teendo.random_deal("3-2-5", 9, number) for number in range(150)]
WORDS = np.array([[hand.bits for hand in deal.hands] for deal in DEALS], np.uint64)


def test_words_text_and_any_thread_count_agree_with_single_tables():
    expected = [[list(result.guaranteed) for result in teendo.trump_table(deal).values()] for deal in DEALS]
    for deals, threads in ((WORDS, 1), (WORDS, 8), (map(str, DEALS), 3), (np.array([str(d) for d in DEALS]), None)):
        tables = teendo.solve_batch(deals, threads=threads)
        assert (tables.dtype, tables.tolist()) == (np.int8, expected)


def test_sevens_high_reaches_the_array_path():
    rules = teendo.Rules("3-2-5", sevens_high=True)
    expected = [[list(r.guaranteed) for r in teendo.trump_table(deal, game=rules).values()] for deal in DEALS[:20]]
    assert teendo.solve_batch(WORDS[:20], game=rules).tolist() == expected != teendo.solve_batch(WORDS[:20]).tolist()


@pytest.mark.parametrize("empty", [[], WORDS[:0], np.array([])], ids=["list", "words", "shapeless"])
def test_no_deals(empty):
    assert teendo.solve_batch(empty).shape == (0, 4, 3)


@pytest.mark.parametrize(
    "arrange",
    [np.asfortranarray, lambda w: w.astype(">u8"), lambda w: w.astype(np.int64), lambda w: w.repeat(2, 0)[::2]],
)
def test_any_memory_order_is_read(arrange):
    words = arrange(WORDS[:9].copy())
    words.flags.writeable = False
    assert (teendo.solve_batch(words) == teendo.solve_batch(WORDS[:9])).all()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda row: row[1] | row[0], "row 7: .*seat"),
        (lambda row: row[1] | np.uint64(1 << 15), "row 7: seat 1.*no card"),
        (lambda row: row[1] & row[1] - np.uint64(1), "row 7: .*9"),
        (lambda row: row[1] & row[1] - np.uint64(1) | np.uint64(1), "row 7: .*2♠"),
    ],
)
def test_a_bad_row_is_named(spoil, message):
    words = WORDS.copy()
    words[7, 1] = spoil(words[7])
    with pytest.raises(teendo.InputError, match=message):
        teendo.solve_batch(words)


@pytest.mark.parametrize("array", [WORDS.astype(float), WORDS.astype(np.uint32), WORDS[0], WORDS[:, :2], WORDS[None]])
def test_other_arrays_are_refused(array):
    with pytest.raises(teendo.InputError, match="an array of deals must"):
        teendo.solve_batch(array)


def test_a_bare_buffer_is_refused():
    with pytest.raises(teendo.InputError, match="a list of deals or an array"):
        teendo.solve_batch(memoryview(np.zeros((1, 3), np.uint64)))
