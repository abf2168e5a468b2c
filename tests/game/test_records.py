import os

import pytest

import teendo
from known import DEAL
from teendo import Debt, Hand, InputError, Phase, Rules, format_record, parse_record

SIXTEEN = "AKQJ.AKQJ.5432.5432 T987.T987.AKQJ.9876 5432.5432.T987.KQJT"
HEAD = "players: Asha, Bala, Chitra\n"
SHORT = f"{HEAD}deal: {DEAL}\ntrump: C\nplayed: AH 9H 7H KH\n"

# As the first release wrote it. Every later one must read it, and deal the same next hand from its seed.
VERSION_1 = """teendo record 1
game: 3-2-5
options: quotas=4,4,2, owing_tricks
players: Asha, Bala, Chitra
seed: 1
dealer: Chitra

hand 1
tricks: Asha 7, Bala 1, Chitra 2

hand 2
deal: T8.AJ9.KQ98.A AKJ7.T87.AJ.Q Q9.KQ.T.KJT98
first: TS 8S AC QD 9D
Bala: trump D
Bala: owe to Asha
Bala: pass
Asha: pull 9H from Bala
Asha: return TC
"""


def test_version_one_stays_readable():
    state = parse_record(VERSION_1)
    assert (state.rules, state.phase) == (Rules("3-2-5", quotas=(4, 4, 2), owing_tricks=True), Phase.OWE)
    assert state.deal == teendo.random_deal(state.rules, 1, 1)
    assert state.view(2).hand == Hand("QS 9S KH QH 9H TD KC JC 9C 8C")


@pytest.mark.parametrize(
    "text",
    [
        SHORT.upper().replace("ASHA, BALA, CHITRA", "Asha, Bala, Chitra"),
        "\ufeff" + SHORT.replace("\n", "\r\n\r\n").replace(" ", "\xa0"),
        f"# Sunday\nTeendo record v1\nPlayers Asha Bala Chitra\nHand 1:\nDeal {DEAL}\nAsha calls clubs\nA♥ 9♥ 7♥\nK♥",
        f"{HEAD}game = teen do paanch\ntrump ♣️\ndeal = {DEAL}\nAsha plays AH 9H 7H  # won\nAsha: KH",
        f"{HEAD}deal:\nChitra: T.Q87.AKQJ98.\nAsha: Q9.AKT.T.AKT9\nBala: AKJ87.J9..QJ8\ntrump: C\nah, 9h, 7h, kh",
        "deal:\nAsha: Q9.AKT.T.AKT9\nBala: AKJ87.J9..QJ8\nChitra: T.Q87.AKQJ98.\ntrump: C\nplayed:\nAH 9H 7H KH",
    ],
)
def test_records_are_read_leniently(text):
    assert parse_record(text) == parse_record(SHORT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_in_any_encoding(tmp_path, encoding):
    (tmp_path / "r.txt").write_text(SHORT.replace("Asha", "आशा"), encoding=encoding)
    assert teendo.read_record(tmp_path / "r.txt").standing.players[0] == "आशा"


def test_an_unfinished_hand_is_fine():
    state = parse_record(SHORT)
    assert (state.phase, state.to_act, state.position.won) == (Phase.PLAY, 1, (1, 0, 0))


def test_a_record_may_begin_in_the_middle_of_a_match():
    state = parse_record(f"{HEAD}score: 12 9 9\nup: Asha -1, Bala +1, Chitra 0\ndealer: Asha\nhand 4\ndeal: {DEAL}")
    assert (state.standing.number, state.view(0).score, state.view(0).debts) == (4, (9, 9, 12), (Debt(2, 0, 1),))
    assert parse_record(format_record(state)) == state


def test_forgotten_pulls_and_cards():
    text = f"{HEAD}tricks: 6 3 1\ndeal: {DEAL}\ntrump: C\nplayed: AH 9H 7H\ntricks: 7 2 1\n"
    with pytest.raises(InputError, match=r"line 5: say what Asha pulled from Chitra.*'settled'"):
        parse_record(text)
    state = parse_record(text.replace("trump", "settled\ntrump"))
    assert state.standing.score == (7, 10, 3)
    assert parse_record(format_record(state)) == state


def test_tricks_may_be_owed_in_a_hand_whose_pulls_are_forgotten():
    state = parse_record(
        f"{HEAD}options: owing tricks\nup: 2 -2 0\ndeal: {DEAL}\nsettled\ntrump C\nBala owes 1\nplayed AH\ntricks 5 3 2"
    )
    assert state.standing.score == (6, 2, 2)
    assert parse_record(format_record(state)) == state


def test_passes_need_not_be_written():
    state = parse_record(f"{HEAD}deal: {DEAL} ..7.7\ntrump C\nChitra went full caught D\ndiscard 7C TS\nplayed AD")
    assert (state.game, state.trump, state.position.leaders) == ("532", "D", (2,))


def test_an_exchange_in_one_line_each():
    text = f"{HEAD}game: 358\nup: 3 -2 -1\ndeal: {SIXTEEN}\nAsha gave 2D to Bala\nAsha gave 2C to Chitra\ntrump S"
    state = parse_record(text)
    assert (state.phase, Hand("AD KC") <= state.view(0).hand) == (Phase.DISCARD, True)


def test_hands_with_no_kitty_and_no_discard_are_as_played():
    state = parse_record(f"deal: {SIXTEEN}\ntrump: C\nplayed: AS 7S 2S")
    assert (state.game, state.position.won) == ("3-5-8", (1, 0, 0))
    assert parse_record(format_record(state)) == state


def test_a_deferred_call_may_repeat_its_trump():
    assert parse_record(f"deal: {DEAL}\ndefer: QS KH 9C\ntrump: H").phase == Phase.PLAY


def test_a_record_without_a_seed_can_be_given_one():
    with pytest.raises(InputError, match="no seed"):
        parse_record("tricks: 5 3 2").apply("deal")
    assert parse_record("tricks: 5 3 2", seed=4).apply("deal").deal == teendo.random_deal("3-2-5", 4, 1)


@pytest.mark.parametrize(
    "players",
    [("trump", "deal", "pass"), ("AS", "hand 1", "to"), ("<b>", "=1+1", "a to b"), ("teendo", "players", "7")],
)
@pytest.mark.parametrize("game", [Rules("3-2-5", owing_tricks=True, no_trump_no_deal=True), "532", "9-5-2"])
def test_any_name_is_only_a_name(game, players):
    state = teendo.play_match(game, seed=2, players=players, max_hands=3)
    assert parse_record(format_record(state)) == state


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("teendo record 3\nnew words\nplayers: ?", "version 3.*upgrade"),
        ("Dear diary", "line 1: 'Dear diary' starts with neither"),
        (SHORT + "QC", r"line 5: trick 2: Bala \(seat 1\) cannot play Q♣: that is a revoke.*Legal: play J♥"),
        (SHORT + "Chitra: QH", r"line 5: Chitra is out of turn: Bala \(seat 1\)"),
        (SHORT + "ZZ", "line 5: .*ZZ"),
        (SHORT.replace("trump", "trmp"), "line 3: 'trmp: C' starts with neither"),
        (SHORT.replace("trump: C\n", "trump: C\nfirst: AS KS QS JS TS\n"), "line 4: the caller's first cards"),
        (SHORT.replace("Q9.", "Q."), "line 2: .*9♠ is missing"),
        (SHORT + f"deal: {DEAL}", "line 5: hand 1 is not finished"),
        (SHORT + "tricks: 0 5 5", "line 5: Asha .* already won 1"),
        (SHORT + "score: 1 2 3", "line 5: 'score' is how the match stood before"),
        (f"{HEAD}deal: KS QH / AS QS / AH KH", "line 2: .*10 cards each, not 2"),
        (f"{HEAD}trump: S", "line 2: this hand has no 'deal'"),
        (f"{HEAD}game: 7-8", "line 1: players must be 2 names"),
        (f"{HEAD}options: jokers", "line 2: 3-2-5 has no option 'jokers'"),
        (f"{HEAD}{HEAD}", "line 2: a record has one 'players' line"),
        (f"{HEAD}tricks: 5 3 2\nhand 3", "line 3: this is hand 2"),
        (f"{HEAD}tricks: 5 3 2\ndealer: Bala", "line 3: it is Asha's turn to deal"),
        (f"{HEAD}up: 1 -1 0\ndeal: {DEAL}\ntrump C\npull", "line 5: .*name the card"),
        (f"{HEAD}up: 1 -1 0\ndeal: {DEAL}\ntrump C\npull TS", r"line 5: Asha \(seat 0\).*out of A♠ K♠"),
        (f"{HEAD}up: 1 -1 0\ndeal: {DEAL}\ntrump C\npull TS from Chitra", "line 5: .*with Bala, not Chitra"),
        (f"{HEAD}up: 1 -1 0\ndeal: {DEAL}\ntrump C\npull AS\nreturn TD", "line 6: Asha .*must keep 2"),
        (f"{HEAD}up: 1 -1 0\ndeal: {DEAL}\ntrump C\npull AS\nreturn AS", "line 6: Asha .*just pulled"),
    ],
)
def test_faults_are_named_with_their_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_record(text)


def test_a_tricks_line_is_checked_against_the_cards():
    text = format_record(teendo.play_match(seed=1, max_hands=1))
    with pytest.raises(InputError, match="the cards played give other tricks"):
        parse_record(text[: text.index("tricks:")] + "tricks: 0 0 10")


def test_a_huge_record_is_refused():
    with pytest.raises(InputError, match="at most"):
        parse_record("#" * 20_000_001)


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    file = tmp_path / "match.txt"
    teendo.write_record(parse_record(SHORT), file)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        teendo.write_record(parse_record(VERSION_1), file)
    assert (teendo.read_record(file), list(tmp_path.iterdir())) == (parse_record(SHORT), [file])


def test_missing_files_and_folders_are_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*none\.txt"):
        teendo.read_record(tmp_path / "none.txt")
    with pytest.raises(InputError, match="not an ordinary file"):
        teendo.write_record(parse_record(SHORT), tmp_path)


def test_a_path_with_a_nul_is_bad_input():
    with pytest.raises(InputError, match=r"a path.*x00"):
        teendo.write_record(parse_record(SHORT), "a\0b")
    with pytest.raises(InputError, match=r"a path.*x00"):
        teendo.read_record("a\0b")
