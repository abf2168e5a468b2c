"""Records as they are written in chats and notes."""

import random
import warnings

import pytest

import teendo
from known import DEAL
from teendo import InputError, Position, format_record, parse_record
from teendo.told.records.hands import no_play_gives

pytestmark = pytest.mark.filterwarnings("error")

A, B, C = DEAL.split()
HEAD = "players: Asha, Bala, Chitra\n"
CLEAN = f"{HEAD}deal: {DEAL}\ntrump: C\nplayed: AH 9H 7H TH JH 8H\n"
NAMED = f"Asha: {A}\nBala: {B}\nChitra: {C}\n"
PLAY = "trump - clubs\nplayed - AH 9H 7H\n0H JH 8H\n"
TABLE = """Asha    Bala         Chitra
♠ Q 9   ♠ A K J 8 7  ♠ 10
♥ A K 10  ♥ J 9      ♥ Q 8 7
♦ 10    ♦ -          ♦ A K Q J 9 8
♣ A K 10 9  ♣ Q J 8  ♣ -
"""


def each_line(template, text):
    return "\n".join(template.format(line=line, n=n) for n, line in enumerate(text.splitlines(), 1))


@pytest.mark.parametrize("text", [CLEAN, NAMED + PLAY, f"{HEAD}deal:\n{NAMED}{PLAY}"], ids=["clean", "bare", "named"])
@pytest.mark.parametrize(
    "template",
    [
        "{line}",
        "[25/12/26, 9:4{n} PM] Ravi: {line}",
        "25/12/2026, 21:40 - Bala: {line}",
        "[21:40] {line}",
        "Ravi, [25.12.2026 21:40]\n{line}",
        "• {line}",
        "> {line}",
        "- *{line}*",
        "{n}. {line}",
    ],
)
def test_marks_change_nothing(template, text):
    assert parse_record(each_line(template, text)) == parse_record(CLEAN)


@pytest.mark.parametrize(
    "title",
    [
        "Sunday night game",
        "Game night",
        "Cards at Asha's, 25/12/2026",
        "*Our best one*\nPlace: Pune",
        "Game 1",
        "Players' night out",
    ],
)
@pytest.mark.parametrize("text", [CLEAN, NAMED + PLAY])
def test_a_title_changes_nothing(title, text):
    assert parse_record(f"{title}\n\n{text}") == parse_record(CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        each_line("[25/12/26, 9:40 PM] {line}", NAMED) + "\n" + each_line("[25/12/26, 9:45 PM] Bala: {line}", PLAY),
        f"deal: Asha: {A} / Bala: {B} / Chitra: {C}\n{PLAY}",
        f"Asha\n{A}\n\nBala\n{B}\n\nChitra\n{C}\n{PLAY}",
        f"Hand #1\nChitra - {C}\nAsha - {A}\nBala - {B}\n{HEAD}{PLAY}",
        f"{HEAD}Hand 1 - the long one\n**Deal:** Q9 AKT T AKT9 / AKJ87 J9 - QJ8 / T Q87 AKQJ98 -\n{PLAY}",
        f"deal:\n{TABLE}{PLAY}",
        f"{TABLE}{PLAY}",
        f"{NAMED}Clubs are trumps\nTrick 1: AH 9H 7H\nTrick #2: TH JH 8H",
        f"{NAMED}Trump is ♣\nAsha - AH\nBala - plays 9H\n7H TH JH 8H",
        f'{HEAD}deal: {{"Bala": "{B}", "Asha": "{A}", "Chitra": "{C}"}}\n{PLAY}',
        f"{HEAD}deal: N:{A} - {B} {C}\n{PLAY}",
        f"{HEAD}deal:\nCaller: {A}\nSecond: {B}\nDealer: {C}\n{PLAY}",
    ],
)
def test_other_layouts(text):
    assert parse_record(text) == parse_record(CLEAN)


@pytest.mark.parametrize(
    "deal",
    [
        f"deal: Asha: {A} / Bala: {B} / Chitra: {C}",
        f"deal: asha - {A}, BALA - {B}, Chitra Rao - {C}",
        f"deal: A: {A} B: {B} C: {C}",
        f"deal:\n{NAMED}",
        NAMED,
        f"deal:\n{TABLE}",
        each_line("[9:40 PM] {line}", NAMED),
    ],
)
def test_named_hands_go_by_name_after_the_deal_has_passed(deal):
    assert str(parse_record(f"{HEAD}tricks: 5 3 2\n{deal}").deal) == f"{B} {C} {A}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEAD}tricks: 5 3 2\ndeal: Asha: {A} / Bela: {B} / Chitra: {C}", "line 3: .*'Bela' is none of them"),
        (f"{HEAD}deal: X: {A} / Y: {B} / Z: {C}", "'X' is none of them"),
        (f"{HEAD}deal: Bala: {B} / Asha: {A} / {C}", "name every hand, or none"),
        (f"{HEAD}deal: {A} {B} {C.replace('T', 'Q')}", "Q♠ is in both Asha's hand and Chitra's hand"),
        (f"{HEAD}deal: {DEAL}\nsetled\ntrump: C", "line 3: 'setled' starts with neither"),
        (f"{HEAD}optons sevens high\ndeal: {DEAL}", "line 2: 'optons sevens high' starts with neither"),
        (f"Asha, Bala, Chitra\ndeal: {DEAL}", "line 1: .* starts with neither"),
        (f"{HEAD}tricks: 5 3 2\n4 4 2", "line 3: '4 4 2' starts with neither"),
        (f"{HEAD}tricks: 5 3 2\nBala cuaght\ntricks: 10 0 0", "line 3: 'Bala cuaght' starts with neither"),
        ("\n" * 1_000_001, "at most 1,000,000 lines"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_could_be_data_is_never_passed_over(text, message):
    with pytest.raises(InputError, match=message):
        parse_record(text)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (CLEAN + "[9:50 PM] Bala: oh no", "line 5: 'oh no' is taken for talk"),
        (CLEAN + "#3 AC 8C TS", "line 5 starts with #"),
        (f"532 on Sunday\n{CLEAN}", "says 532, but this is read as 3-2-5"),
    ],
)
def test_a_line_that_is_left_out_in_doubt_gets_a_warning(text, warning):
    with pytest.warns(UserWarning, match=warning):
        assert parse_record(text) == parse_record(CLEAN)


def test_the_sender_is_the_player_where_a_line_needs_one():
    text = f"{HEAD}game: 532\n[9:40 PM] Bala: full caught\n[9:41 PM] Asha: tricks 0 10 0"
    assert parse_record(text).standing.hands[0].caught == 1


def test_totals_are_checked():
    text = f"{HEAD}tricks - 5 3 2\ntricks: Asha - 2, Bala - 5, Chitra - 3\n"
    assert parse_record(text + "Total: 7 8 5") == parse_record(text)
    with pytest.warns(UserWarning, match="line 4: the totals are written as 7, 8, 6, but the hands give 7, 8, 5"):
        parse_record(text + "Total: 7 8 6")


@pytest.mark.parametrize(
    "players",
    [("1. A", "- B", "> C"), ("*A*", "_B_", "`C`"), ("• A", "9.40 pm B", "[C]"), ("Trick 1", "Total", "A - B")],
)
@pytest.mark.parametrize("game", ["3-2-5", "532"])
def test_names_that_look_like_marks_read_back(game, players):
    state = teendo.play_match(game, seed=2, players=players, max_hands=3)
    assert parse_record(format_record(state)) == state


def test_tricks_that_no_play_gives_are_scored_with_a_warning():
    with pytest.warns(UserWarning, match="line 5: no play of these cards gives Asha 1, Bala 1, Chitra 8"):
        assert parse_record(f"{CLEAN}tricks: 1 1 8").standing.score == (1, 1, 8)
    with warnings.catch_warnings(action="error"):
        parse_record(f"{CLEAN}tricks: 4 4 2")  # Fewer than Asha can guarantee, but she may have played badly.


def endings(position):
    if not position.legal:
        return {position.won}
    return set().union(*(endings(position.play(card)) for card in position.legal))


@pytest.mark.parametrize("seed", range(12))
def test_an_ending_is_called_impossible_only_if_it_is(seed):
    rules = teendo.Rules("3-2-5", sevens_high=seed % 2 == 1)
    position, rng = Position.start(teendo.random_deal(rules, seed), "SHDC"[seed % 4]), random.Random(seed)
    while len(position.played) < 18 + seed % 3:
        position = position.play(rng.choice(list(position.legal)))
    splits = {(first, second, 10 - first - second) for first in range(11) for second in range(11 - first)}
    assert {split for split in splits if not no_play_gives(position, split)} == endings(position)
