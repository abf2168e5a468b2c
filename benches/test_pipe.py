"""A warm `teendo batch -`, from a question's first byte to its answer's last, beside a program that only echoes."""

import json
import subprocess
import sys
import time
from statistics import median

import pytest

import teendo
from teendo.bots.matches import play_hand
from teendo_cli.service.hands import view_json

ECHO = "import sys\nfor line in sys.stdin: print(line, end='', flush=True)"


def round_trips(command, questions):
    seconds = []
    with subprocess.Popen([sys.executable, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as pipe:
        for line in map(json.dumps, questions):
            start = time.perf_counter()
            print(line, file=pipe.stdin, flush=True)
            answer = pipe.stdout.readline()
            seconds.append(time.perf_counter() - start)
            assert "error" not in json.loads(answer)
    return median(seconds[10:]) * 1e3


@pytest.mark.parametrize("game", teendo.GAMES)
def test_quick_and_the_referee(game, capsys):
    state, steps = teendo.GameState.start(game, seed=1), []
    while state.phase != "over" and state.standing.number <= 8:
        state = play_hand(state, [teendo.BOTS["quick"]] * state.rules.seats)
        steps += state.history()
    views = [view_json(before.view()) for before, _ in steps if len(before.legal) > 1]
    moves = [{"ask": "bot", "bot": "quick", "view": view} for view in views]
    actions = [{"ask": "referee", "record": teendo.format_record(before), "action": str(act)} for before, act in steps]
    echo = round_trips(["-c", ECHO], moves)
    quick, referee = (round_trips(["-m", "teendo_cli", "batch", "-"], lines) for lines in (moves, actions))
    with capsys.disabled():
        print(f"\n{game}: quick {quick:.2f} ms, the referee {referee:.2f} ms, an echo {echo:.2f} ms")
