"""Whatever teendo prints, it reads."""

import click
import pytest

import teendo
from command_line import json_lines, run
from known import DEAL
from teendo_cli import display

RULES = [*map(teendo.Rules, teendo.GAMES), teendo.Rules("3-2-5", sevens_high=True, quotas=(4, 4, 2))]
NAMES = ("Asha Devi Krishnamurthy", "आशा", "C")


def ending(rules, seed):
    """Return the last three tricks or so of a random deal: with some piles, or with the kitty."""
    deal = teendo.random_deal(rules, seed)
    if deal.piles:
        hands = tuple(teendo.Hand(list(hand)[: 1 + 2 * seat]) for seat, hand in enumerate(deal.hands))
        return teendo.Deal(rules, hands, piles=(deal.piles[0][:2], deal.piles[1][:1]))
    return teendo.Deal(rules, tuple(teendo.Hand(list(hand)[::3]) for hand in deal.hands), deal.kitty)


def game_flags(rules):
    options = (f"{name}={'4,4,2' if name == 'quotas' else value}" for name, value in rules.options.items())
    return ["--game", rules.game, *(word for option in options for word in ("-o", option))]


@pytest.mark.parametrize("width", [200, 80, 56, 44])
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_the_table_of_hands(rules, width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    for seed in range(8):
        deal = teendo.random_deal(rules, seed)
        printed = click.unstyle(display.hands_table(deal, NAMES[: rules.seats]))
        assert max(map(len, printed.splitlines())) <= width
        assert teendo.parse_deal(printed, rules) == deal
        assert width < 80 or teendo.parse_deal(printed, rules).players == NAMES[: rules.seats]


@pytest.mark.parametrize("charset", ["utf-8", "ascii"])
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_all_that_solve_prints(rules, charset):
    question = [ending(rules, 3), *game_flags(rules), "--leader", 1]
    answer = json_lines(run("solve", *question, "--json"))
    for flags in ([], ["--trump", "S", "--line"], ["--json"]):
        printed = run("solve", *question, *flags, charset=charset).stdout
        assert json_lines(run("solve", "--json", input=printed)) == answer
    written = run("batch", "--csv", input=run("solve", *question, "--json").stdout).stdout
    assert {again["deal"] for again in json_lines(run("batch", input=written))} == {str(question[0])}


def test_what_stands_under_a_printed_table_is_not_lost_in_silence():
    table = run("solve", DEAL).stdout
    assert json_lines(run("solve", "--json", input=f"{table}\ntrump: clubs"))[0]["trump"] == "C"
    with pytest.raises(teendo.InputError, match="'trump: clubs' is no part of a deal"):
        teendo.parse_deal(f"{table}\ntrump: clubs")
    with pytest.warns(UserWarning, match="not the tricks"):
        teendo.parse_deal(run("solve", DEAL, "-t", "C", "--played", "AH").stdout)


def test_what_discard_review_and_deal_print():
    sand = teendo.random_deal("532", 1)
    assert teendo.parse_deal(run("discard", sand, "-t", "S").stdout) == sand
    review = run("review", DEAL, "-t", "C", "--played", "AH 9H 7H TH JH 8H", "--exact-only").stdout
    assert str(teendo.parse_deal(review)) == DEAL
    dealt = run("deal", "--seed", 1, "-g", "952", "--json").stdout
    assert (
        json_lines(run("review", "-t", "S", "--settled", "--cards-only", "--json", input=dealt))[0]["game"] == "9-5-2"
    )


@pytest.mark.parametrize("charset", ["utf-8", "ascii"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "owing-tricks", "--players", "Asha,Bala K,Chitra", "6,3,1", "3,4,3; Chitra owes 1"],
        ["-g", "532", "0,10,0; Player B caught", "+2 -1 -1"],
        ["-g", "7-8", "8,7", "9,6"],
    ],
)
def test_the_score_sheet(arguments, charset):
    again = run("score", "-", "--json", input=run("score", *arguments, charset=charset).stdout)
    assert (again.stderr, again.stdout) == ("", run("score", *arguments, "--json").stdout)


def test_ups_and_downs_need_no_quotes():
    assert json_lines(run("score", "+2", "-1", "-1", "--json"))[0]["score"] == [7, 2, 1]
    assert run("score", "6,3,1", "--jsn").exit_code == 2


def test_solve_gives_named_hands_to_their_players_and_takes_the_notes_beside_them():
    asha, bala, chitra = DEAL.split()
    text = f"Game night\nGame 3\nBala: {bala}\nAsha: {asha}\nChitra: {chitra}\ntrump - clubs\nplayed: AH 9H\n7H\n"
    [answer] = json_lines(run("solve", "--players", "Asha,Bala,Chitra", "--json", input=text))
    assert (answer["deal"], answer["trump"], answer["played"]) == (DEAL, "C", "AH 9H 7H")
    assert (
        "Xena is to play, but Yuri holds"
        in run("solve", DEAL, "-t", "C", "--played", "AS", "--players", "Xena,Yuri,Zoe").stderr
    )


def test_a_warning_is_one_line():
    record = f"deal: {DEAL}\ntrump: C\nplayed: AH 9H 7H TH JH 8H\ntricks: 1 1 8"
    result = run("score", "--record", "-", input=record)
    assert (result.exit_code, result.stderr.count("\n")) == (0, 1)
    assert result.stderr.startswith("Warning: line 4: no play of these cards gives")
