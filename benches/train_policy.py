"""Teach the policy by self-play, and write its weights into the package. docs/policy.md describes the method.

    python benches/train_policy.py [--scale 1] [KIND ...]

It needs no data, and deals its own cards from a generator that nothing else uses.
"""

import argparse
import importlib
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from Cython.Build import cythonize
from setuptools import Extension, setup

from teendo import Rules, Standing
from teendo.advice.policy import weights
from teendo.advice.policy.state import game_of
from teendo.core.system import cores

ROOT = Path(__file__).resolve().parent.parent
STAGES = 50
FIRST_RATE, LAST_RATE = 0.006, 0.0001
FIRST_ENTROPY, LAST_ENTROPY = 0.1, 0.02  # Tricks.
OPENINGS = 1000


class Course(NamedTuple):
    hands: int
    cards: float  #: The part of the cards played that is learned from. Every choice before play is.
    games: dict[Rules, float]  #: With the part of the hands that each gets.


HOUSE_RULES = Rules("3-2-5", sevens_high=True, owing_tricks=True, no_trump_no_deal=True, keep_in_suit=1)
COURSES = {
    "full_pack": Course(2_400_000, 0.4, {Rules("3-5-8"): 0.5, Rules("9-5-2"): 0.5}),
    "short_pack": Course(3_600_000, 0.6, {Rules("3-2-5"): 0.5, Rules("532"): 0.35, HOUSE_RULES: 0.15}),
    "piles": Course(1_600_000, 0.6, {Rules("7-8"): 1}),
}


def compile_trainer():
    folders, build = [str(ROOT / "ext"), str(ROOT / "ext/playouts")], str(ROOT / "build/train")
    source = Extension("self_play", [str(ROOT / "benches/self_play.pyx")], include_dirs=folders)
    source.extra_compile_args = ["-O3", "-fno-wrapv", "-fno-math-errno"]
    directives = {"language_level": 3, "cdivision": True}
    modules = cythonize([source], include_path=folders, build_dir=build, compiler_directives=directives, quiet=True)
    setup(ext_modules=modules, script_args=["-q", "build_ext", "--force", "--build-lib", build, "--build-temp", build])
    sys.path.append(build)
    importlib.invalidate_caches()
    return importlib.import_module("self_play")


def openings(course):
    """Yield each game with debts like those that real hands leave. One hand in five is a first hand."""
    rng = random.Random(1)
    for rules, part in course.games.items():
        for number in range(round(part * OPENINGS)):
            up = [round(rng.gauss(0, 0.42 * rules.tricks**0.5)) * bool(number % 5) for _ in range(rules.seats - 1)]
            debts = Standing.start(rules, up=rng.sample([*up, -sum(up)], rules.seats)).debts
            yield game_of(rules), [debt._asdict() for debt in debts]


def train(self_play, kind, scale):
    course, started = COURSES[kind], time.thread_time()
    trainer = self_play.Trainer(list(openings(course)), 1)
    for stage in range(STAGES):
        done = stage / (STAGES - 1)
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done
        entropy = FIRST_ENTROPY * (LAST_ENTROPY / FIRST_ENTROPY) ** done
        trainer.train(round(scale * course.hands / STAGES), rate, entropy, course.cards)
        if stage % 10 == 9:
            print(f"{kind}: {stage + 1} of {STAGES} stages, {time.thread_time() - started:.0f} s of CPU", flush=True)
    size = weights.file_of(kind).write_bytes(weights.encode(*trainer.weights()))
    print(f"{kind}: wrote {size:,} bytes", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"only these of {', '.join(COURSES)}")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of hands")
    arguments = parser.parse_args()
    if unknown := set(arguments.kinds) - set(COURSES):
        parser.error(f"there is no kind {min(unknown)}")
    self_play = compile_trainer()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(lambda kind: train(self_play, kind, arguments.scale), arguments.kinds or COURSES))


if __name__ == "__main__":
    main()
