import os
import re
import sys
from contextlib import closing

import pexpect
import pytest

import teendo
from command_line import on_unix, run
from known import DEAL
from teendo import GameState, Phase, Rules

NAMES = ("Asha", "Bala", "Chitra")
CALLING = ("--seed", 3, "--dealer", "Chitra")  # Asha calls, on A♠ 8♠ 9♥ J♣ 9♣.


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))


def play(*lines, arguments=CALLING):
    return run("play", *arguments, "--save", "game.txt", "--force", input="".join(f"{line}\n" for line in lines))


def saved(file="game.txt"):
    return teendo.read_record(file)


def script(rules, seed, hands, bot="rules"):
    """Return what a bot would type in Asha's place, and the match that results."""
    state, lines = GameState.start(rules, seed=seed, players=NAMES[: rules.seats]), []
    while state.standing.number <= hands and state.phase != Phase.OVER:
        action = teendo.bot_action(state, teendo.BOTS[bot])
        if state.phase == Phase.DEAL or (state.player == 0 and state.legal != (teendo.Action("pass"),)):
            lines.append(str(action))
        state = state.apply(action)
    return lines, state


def terminal(*arguments):
    command = ["-m", "teendo_cli", "play", *map(str, arguments)]
    environment = os.environ | {"NO_COLOR": "1", "TERM": "xterm", "PYTHONUTF8": "1"}
    return closing(pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8", timeout=30))


def type_in(child, line):
    child.expect_exact("> ")
    child.sendline(line)


def ended(child):
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    return child.wait()


@pytest.mark.parametrize("bot", ["rules", "random"])
@pytest.mark.parametrize(
    "rules", [*map(Rules, teendo.GAMES), Rules("3-2-5", owing_tricks=True, no_trump_no_deal=True)], ids=repr
)
def test_every_game_can_be_played(rules, bot):
    lines, end = script(rules, 5, hands=2, bot=bot)
    options = [word for name in rules.options for word in ("-o", name)]
    result = play(*lines, arguments=("-g", rules.game, *options, "--seed", 5, "--bots", bot, "--no-review"))
    assert (result.exit_code, saved()) == (0, end)


@on_unix
def test_a_hand_with_a_hint_and_its_review_in_a_terminal():
    lines, end = script(Rules("3-2-5"), 5, hands=1)
    with terminal("--seed", 5, "--save", "game.txt") as child:
        type_in(child, "hint")
        child.expect("can then expect")
        for line in lines:
            type_in(child, line)
        child.expect("mistakes, on what could be known")
        type_in(child, "quit")
        assert ended(child) == 0
    assert saved() == end


@pytest.mark.parametrize(("leave", "status"), [("sendintr", 130), ("sendeof", 0)])
@on_unix
def test_ctrl_c_and_ctrl_d_lose_nothing(leave, status):
    with terminal(*CALLING, "--bots", "random") as child:
        type_in(child, "spades")
        type_in(child, "as")
        child.expect("Trick 2 of 10")
        child.expect_exact("> ")
        getattr(child, leave)()
        child.expect("teendo play --resume")
        assert ended(child) == status
    again = run("play", "--resume", input="").stdout
    assert "(random)" in again
    assert "Trick 1: you A♠" in again


@on_unix
def test_closing_the_terminal_loses_nothing():
    with terminal(*CALLING, "--save", "game.txt") as child:
        type_in(child, "c")
        child.expect("Your lead")
    assert saved().trump == "C"


@on_unix
def test_a_match_that_can_no_longer_be_saved_is_printed(tmp_path):
    (tmp_path / "stick").mkdir()
    with terminal(*CALLING, "--save", "stick/game.txt") as child:
        child.expect("Name trump")
        (tmp_path / "stick").rename(tmp_path / "unplugged")
        type_in(child, "c")
        child.expect("Cannot write")
        type_in(child, "quit")
        child.expect("teendo record")
        ended(child)
    assert teendo.parse_record("teendo record" + child.before).trump == "C"


@on_unix
def test_ctrl_c_during_a_hint_only_ends_the_hint():
    with terminal("-g", "3-5-8", "--seed", 1, "--dealer", "Asha") as child:
        type_in(child, "hint")
        child.expect("Thinking")
        child.sendintr()
        child.expect("Name trump")
        type_in(child, "quit")
        assert ended(child) == 0


def test_resuming_goes_as_if_there_had_been_no_break():
    lines, end = script(Rules("3-2-5"), 5, hands=2, bot="random")
    play(*lines[:7], arguments=("--seed", 5, "--bots", "random", "--no-review"))
    run("play", "--resume", "game.txt", "--no-review", input="\n".join(lines[7:]) + "\n")
    assert saved() == end


def test_undo_goes_back_to_your_last_choice_even_in_the_hand_before():
    assert "nothing to undo" in play("undo").stdout
    play("s", "as", "undo", "undo", "h")
    assert (saved().trump, saved().position.played) == ("H", ())
    lines, _ = script(Rules("3-2-5"), 5, hands=1)
    play(*lines, "", "undo", arguments=("--seed", 5, "--no-review"))
    assert (saved().standing.number, saved().player, len(saved().legal) > 1) == (1, 0, True)


def test_slips_are_explained_and_change_nothing():
    shown = play("", "stars", "nt", "s", "2d", "ah", "9", "as ks", "\x1b[2J", "k").stdout
    for words in ("'stars' is not a move", "A♥ is not in their hand", "Which one: 9♥ or 9♣?"):
        assert words in shown
    assert "\x1b" not in shown
    assert saved().position.played[0] == "KH"


def test_the_full_review_lists_the_mistakes():
    teendo.write_record(teendo.play_match("3-2-5", ["random"] * 3, seed=5, players=NAMES, max_hands=1), "old.txt")
    assert "was better." in run("play", "--resume", "old.txt", "--as", "Asha", "--no-review", input="review\n").stdout


def test_no_hidden_card_is_shown():
    shown = play("defer 2S 3S 4S", "undo", "s", "review", "played", "score", "pull AH").stdout
    hidden = {card.symbol for hand in saved().deal.hands[1:] for card in hand} - {"A♥"}
    assert not hidden & set(re.findall(r"(?:10|\w)[♠♥♦♣]", shown))
    assert "no finished hand to review" in shown


def test_somebodys_own_record_is_not_written_over(tmp_path):
    text = "# Sunday\nplayers: Meera, Ravi, Anil\ntricks: 6 2 2\n"
    (tmp_path / "notes.txt").write_text(text)
    shown = run("play", "--resume", "notes.txt", "--as", "ravi", input="\n").stdout
    assert "You are Ravi" in shown
    assert "Name trump" in shown
    assert (tmp_path / "notes.txt").read_text() == text


def test_opening_a_file_runs_no_code(tmp_path):
    play("s")
    file = tmp_path / "game.txt"
    file.write_text(file.read_text().replace("bots: rules", "bots: absent:bot"))
    result = run("play", "--resume", file, input="")
    assert (result.exit_code, "(rules)" in result.stdout, "--bots" in result.stderr) == (0, True, True)


def test_save_makes_a_copy_and_replaces_nothing(tmp_path):
    (tmp_path / "taken.txt").write_text("mine")
    play("s", "save copy.txt", "save taken.txt", "save no/folder.txt", "save a\0b", "as")
    assert (saved("copy.txt").position.played, len(saved().position.played) > 0) == ((), True)
    assert (tmp_path / "taken.txt").read_text() == "mine"


def test_a_bot_that_fails_leaves_the_match_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "faulty.py").write_text("def bot(view, rng):\n    raise KeyError(1)\n")
    result = play("s", "as", arguments=(*CALLING, "--bots", "faulty.py:bot"))
    assert (result.exit_code, saved().position.played[0]) == (1, "AS")
    assert "--bots faulty.py:bot" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--resume"], "no saved game"),
        (["--resume", "absent.txt"], "cannot read"),
        (["--resume", "x", "--game", "7-8"], "--game is for a new match"),
        (["--bots", "rules,rules,rules"], "not 3"),
        (["--players", "A,B,C", "--as", "D"], "one of the players"),
        (["--save", "."], "already exists"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    result = run("play", *arguments, input="")
    assert result.exit_code
    assert words in result.stderr


def test_a_trick_owed_changes_what_each_player_needs(tmp_path):
    record = f"options: owing_tricks\nplayers: Asha, Bala, Chitra\nseed: 1\nup: +1 -1 0\ndeal: {DEAL}\ntrump: C\n"
    (tmp_path / "owed.txt").write_text(f"{record}Bala: owe 1 to Asha\n")
    assert saved("owed.txt").view().needs == (4, 4, 2)
    assert "You 0 of 4,  Bala 0 of 4,  Chitra 0 of 2" in run("play", "--resume", "owed.txt", input="").stdout
