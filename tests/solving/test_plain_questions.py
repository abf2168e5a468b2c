"""A plain deal is solved without being made into a told hand. That must change no answer and no message."""

import subprocess
import sys

import pytest

import teendo
from teendo.solving import asking

DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
WITH_SAND = "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."


def outcome(ask, deal, trump, said):
    try:
        return ask(deal, trump, **said)
    except teendo.InputError as error:
        return type(error), str(error)


@pytest.mark.parametrize("ask", [teendo.solve, teendo.card_values])
@pytest.mark.parametrize("deal", [DEAL, teendo.parse_deal(DEAL), WITH_SAND, "A... K... Q...", "2... 3... 4..."])
def test_it_agrees_with_the_told_hand(monkeypatch, ask, deal):
    played = ["", "AH 9H", "AH xH", "AH AH", "KS", ["AH", "9H", "7H"], [["AH", "KH"], ["9H", "JH"], ["7H"]], None]
    keywords = [{"leader": each} for each in (1, "1", "Dealer", 3, None)] + [{"played": each} for each in played]
    keywords += [{"game": each} for each in ("3-5-8", teendo.Rules(sevens_high=True), "chess", None)]
    questions = [(trump, said) for trump in ("S", "hearts", "NT", "misere", "Z", None) for said in [{}, *keywords]]
    quickly = [outcome(ask, deal, *question) for question in questions]
    monkeypatch.setattr(asking, "plain_position", lambda *_: None)
    monkeypatch.setattr(sys.modules[ask.__module__], "plain_position", lambda *_: None)
    assert quickly == [outcome(ask, deal, *question) for question in questions]


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["solve", DEAL], {"numpy", "teendo.game.state", "teendo.deals.notation.any_form", "teendo.solving.selfish"}),
        (["trump", "AS KS 7S AH 9C", "--samples", "50"], {"numpy", "teendo.told.records.reading"}),
    ],
)
def test_a_command_loads_only_what_it_needs(words, unwanted):
    code = "import sys, teendo_cli.main as cli; cli.main(standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, *words], capture_output=True, check=True).stdout.split()
    assert b"teendo._search" in loaded
    assert not unwanted & {name.decode(errors="replace") for name in loaded}
