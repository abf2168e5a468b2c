"""Time this checkout against an earlier commit, and exit with 1 if any answer differs.

    python benches/against_commit.py COMMIT [ROW ...] [--deals N] [--seed N] [--compiler CC] [--cpu-time]

The commit is built under build/commits/. A wheel's file will do in its place. Each side runs in a process of its
own, and the two take turns at the same fresh deals, so that a change in the machine's speed falls on both. Build this
checkout first. To compare compilers, name HEAD and another --compiler for it.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import teendo

ROOT = Path(__file__).resolve().parent.parent
BATCH = 20  # Deals in each call of solve_batch,
POSITIONS = 500  # and positions in each of solve_positions.
HANDS = 5  # In each match between bots.
clock = time.process_time if "--cpu-time" in sys.argv else time.perf_counter


def listed(name):
    """Return the (deal, trump) pairs of a file in this folder."""
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [line.rsplit(maxsplit=1) for line in lines if not line.startswith("#")]


def with_longest_suit(deal):
    return str(deal), max(teendo.SUITS, key=lambda suit: len(deal.hands[deal.rules.caller].of_suit(suit)))


def sixteen_tricks(seed, number):
    return with_longest_suit(replace(teendo.random_deal("3-5-8", seed, number), kitty=teendo.Hand()))


def with_kitty(seed, number):
    return with_longest_suit(teendo.random_deal("3-5-8", seed, number))


def ten_tricks(seed, number):
    return str(teendo.random_deal("3-2-5", seed, number)), teendo.SUITS[number % 4]


def seven_eight(seed, number):
    return str(teendo.random_deal("7-8", seed, number)), teendo.SUITS[number % 4]


def whole_deal(game):
    return lambda seed, number: [str(teendo.random_deal(game, seed, number))]


def batch(seed, number):
    return [[str(teendo.random_deal("3-2-5", seed, BATCH * number + more)) for more in range(BATCH)]]


def mid_hand(seed, number):
    """Return a 3-2-5 position after one to six tricks of random play, at any point in the next."""
    rng = random.Random(number)
    position = teendo.Position.start(teendo.random_deal("3-2-5", seed, number), teendo.SUITS[number % 4])
    for _ in range(rng.randrange(3, 21)):
        position = position.play(rng.choice(list(position.legal)))
    return position


def many_mid_hands(seed, number):
    positions = (mid_hand(seed, POSITIONS * number + more) for more in range(POSITIONS))
    return [[[str(position.deal), position.trump, position.played] for position in positions]]


def time_positions(listed):
    """Value every card: in bulk, or where there is no `solve_positions` in a loop over `card_values`."""
    import numpy as np

    positions = [teendo.Position.start(deal, trump, played=played) for deal, trump, played in listed]
    if not hasattr(teendo, "solve_positions"):
        start = clock()
        found = [teendo.card_values(each.deal, each.trump, played=each.played, threads=1) for each in positions]
        return clock() - start, [{card: one.guaranteed for card, one in each.items()} for each in found]
    hands = np.array([[hand.bits for hand in each.hands] for each in positions], "u8")
    trick = np.array([[*(card.bit for card in each.trick), 0, 0][:2] for each in positions], "u8")
    trump, leader = np.array([[teendo.SUITS.index(each.trump), each.leaders[-1]] for each in positions]).T
    start = clock()
    _, after = teendo.solve_positions(hands, trump=trump, leader=leader, trick=trick, each_card=True, threads=1)
    return clock() - start, [
        {card: (row[teendo.SUITS.index(card.suit), card.rank - 2] + each.won).tolist() for card in each.legal}
        for each, row in zip(positions, after, strict=True)
    ]


def time_bots(seed):
    """Return the time of one hand through the referee, and all that the bots did."""
    start = clock()
    state = teendo.play_match("3-2-5", "quick", seed=seed, max_hands=HANDS)
    spent, numbers = clock() - start, state.hands_with_play
    return spent / len(numbers), [str(action) for number in numbers for _, action in state.history(number)]


OWN_TIMERS = {"solve_positions": time_positions, "play_match": time_bots}
REGULAR = listed("regular_deals.txt")
ONE, TWO = {"threads": 1}, {"threads": 2}
# Each row's function, its arguments for a seed and a number, its keywords, and how many calls it makes.
ROWS = {
    "sixteen": ("solve", sixteen_tricks, ONE, 500),
    "sixteen-on-two": ("solve", sixteen_tricks, TWO, 300),
    "cards-on-two": ("card_values", sixteen_tricks, TWO, 100),
    "unshuffled": ("solve", lambda *_: REGULAR[0], ONE, 1),
    "regular": ("solve", lambda _, number: REGULAR[1 + number % (len(REGULAR) - 1)], ONE, len(REGULAR) - 1),
    "discard": ("best_discard", with_kitty, ONE, 50),
    "3-5-8-table": ("trump_table", whole_deal("3-5-8"), {**ONE, "game": "3-5-8"}, 30),
    "9-5-2-table": ("trump_table", whole_deal("9-5-2"), {**ONE, "game": "9-5-2"}, 30),
    "selfish": ("solve_selfish", ten_tricks, ONE, 300),
    "3-2-5-tables": ("solve_batch", batch, ONE, 150),
    "positions": ("solve_positions", many_mid_hands, {}, 20),
    "ten": ("solve", ten_tricks, {}, 2000),
    "7-8": ("solve", seven_eight, ONE, 500),
    "quick-hand": ("play_match", lambda seed, number: [seed + number], {}, 100),
}


def plain(answer):
    """Return all that an answer says, as JSON can hold it."""
    if hasattr(answer, "tolist"):
        return answer.tolist()
    if isinstance(answer, Mapping):
        return {str(key): plain(result) for key, result in answer.items()}
    names = ("guaranteed", "tricks", "discard", "guarantee", "cards")
    return {name: str(getattr(answer, name)) for name in names if hasattr(answer, name)}


def answer_questions():
    for line in sys.stdin:
        function, arguments, keywords = json.loads(line)
        game = keywords.get("game")
        if function in OWN_TIMERS:
            print(json.dumps(OWN_TIMERS[function](*arguments)), flush=True)
            continue
        if function == "solve_batch":  # Reading text is not what is timed.
            import numpy as np

            arguments[0] = np.array([[h.bits for h in teendo.parse_deal(text).hands] for text in arguments[0]], "u8")
        else:
            arguments[0] = teendo.parse_deal(arguments[0], game)
        call, start = getattr(teendo, function), clock()
        answer = call(*arguments, **keywords)
        print(json.dumps([clock() - start, plain(answer)]), flush=True)


def build(commit, compiler):
    """Return a folder with the commit's source, compiled in place."""
    if commit.endswith(".whl") and os.path.isfile(commit):
        shutil.rmtree(folder := ROOT / "build/commits/wheel", ignore_errors=True)
        shutil.unpack_archive(commit, folder / "solver", "zip")
        return folder
    found = subprocess.run(["git", "rev-parse", "--verify", "-q", f"{commit}^0"], cwd=ROOT, capture_output=True)
    if found.returncode:
        sys.exit(f"{commit} is not a commit of this repository")
    name = found.stdout.decode().strip()
    folder = ROOT / "build/commits" / (f"{name}-{Path(compiler).name}" if compiler else name)
    if not (folder / "built").exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", name], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
        command = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
        subprocess.run(command, cwd=folder, env=os.environ | ({"CC": compiler} if compiler else {}), check=True)
        (folder / "built").touch()
    return folder


def start_side(folder):
    environment = {**os.environ, "PYTHONPATH": str(folder / "solver")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, __file__, "--side", *sys.argv[1:]], env=environment, **pipes)


def ask(side, question):
    print(json.dumps(question), file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


def compare(row, folder, seed, deals):
    """Print one row's times, and return how many of its answers differ."""
    function, arguments, keywords, calls = ROWS[row]
    calls, seconds, different = deals or calls, [0.0, 0.0], 0
    with start_side(folder) as then, start_side(ROOT) as now:
        for side in (then, now):  # Pays for imports.
            ask(side, ["solve", sixteen_tricks(seed + 1, 0), keywords | {"game": None}])
            if function == "play_match":
                ask(side, [function, arguments(seed, calls), keywords])
        for number in range(calls):
            question, answers = [function, arguments(seed, number), keywords], [None, None]
            for place in (number % 2, 1 - number % 2):
                spent, answers[place] = ask((then, now)[place], question)
                seconds[place] += spent
            if answers[0] != answers[1]:
                different += 1
                print(f"{question}: then {answers[0]}, now {answers[1]}")
    then_ms, now_ms = (1e3 * spent / calls for spent in seconds)
    print(f"{row:<16}{calls:>6}{then_ms:>11.3f}{now_ms:>11.3f}{then_ms / now_ms:>9.2f}x{different:>11}", flush=True)
    return different


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commit")
    parser.add_argument("rows", nargs="*", metavar="row", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--deals", type=int, help="calls in each row, in place of its usual number")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    parser.add_argument("--compiler", help="builds the commit, as in clang")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine, and only the rows on one thread")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no row is called {min(unknown)}")
    folder = build(arguments.commit, arguments.compiler)
    print(f"seed {arguments.seed}\n{'row':<16} calls   then, ms    now, ms  speed-up  different")
    sys.exit(sum(compare(row, folder, arguments.seed, arguments.deals) for row in arguments.rows or ROWS) > 0)


if __name__ == "__main__":
    answer_questions() if sys.argv[1:2] == ["--side"] else main()
