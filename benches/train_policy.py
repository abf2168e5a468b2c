"""Teach the policy by self-play, and write its weights into the package. docs/sampling.md describes the method.

    python benches/train_policy.py [--scale 1] [KIND ...]

It needs no data, and deals its own cards from a generator that nothing else uses.
"""

import argparse
import random
import struct
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from compiling import compiled
from teendo import Rules, Standing, Suit
from teendo.advice import policy
from teendo.advice.policy import game_of
from teendo.core.cards import SUIT_NUMBER
from teendo.core.effort import cores
from teendo.solving.engine import weights as move_order

STAGES = 50
LAST_RATE = 0.0001
OPENINGS = 1000


class Taste(NamedTuple):
    """What a style wants from its cards."""

    later: float = 1  #: A trick next time, against one now.
    thrift: float = 0  #: Tricks that it would give to play a card one rank lower.
    spite: float = 0  #: A trick less for the caller, against one more for itself.
    open_from: int = 0  #: With so many tricks left, it values a card as if all the hands were face up.


class Lessons(NamedTuple):
    taste: Taste
    rate: float  #: At first.
    entropy: tuple[float, float]  #: In tricks, at first and at last.


#: The narrow styles each learn alone. Then the strongest learns beside them.
NARROW = {
    "plain": Lessons(Taste(), 0.01, (0.06, 0.02)),
    "open-handed": Lessons(Taste(open_from=10, thrift=0.01), 0.01, (0.05, 0.01)),
    "hasty": Lessons(Taste(later=0.9, thrift=0.02), 0.01, (0.06, 0.02)),
    "spiteful": Lessons(Taste(spite=0.5, thrift=0.01), 0.01, (0.06, 0.02)),
}
STRONGEST = Lessons(Taste(), 0.006, (0.1, 0.015))


class Course(NamedTuple):
    hands: int  #: For the strongest style,
    narrow_hands: int  #: and for each of the others.
    games: dict[Rules, float]  #: With the part of the hands that each gets.
    contract: Suit | None = None  #: Of every hand.


HOUSE_RULES = Rules("3-2-5", sevens_high=True, owing_tricks=True, no_trump_no_deal=True, keep_in_suit=1)
COURSES = {
    "full_pack": Course(1_800_000, 120_000, {Rules("3-5-8"): 0.5, Rules("9-5-2"): 0.5}),
    "short_pack": Course(2_400_000, 180_000, {Rules("3-2-5"): 0.5, Rules("532"): 0.35, HOUSE_RULES: 0.15}),
    "piles": Course(1_000_000, 80_000, {Rules("7-8"): 1}),
    "misere": Course(500_000, 50_000, {Rules("polish-3-5-8"): 1}, Suit.MISERE),
    "no_trump": Course(400_000, 40_000, {Rules("polish-3-5-8"): 1}, Suit.NO_TRUMP),
}


def openings(course):
    """Yield each game with debts like those that real hands leave. One hand in five is a first hand."""
    rng = random.Random(1)
    for rules, part in course.games.items():
        for number in range(round(part * OPENINGS)):
            up = [round(rng.gauss(0, 0.42 * rules.tricks**0.5)) * bool(number % 5) for _ in range(rules.seats - 1)]
            debts = Standing.start(rules, up=rng.sample([*up, -sum(up)], rules.seats)).debts
            yield game_of(rules), [debt._asdict() for debt in debts]


def trained(self_play, kind):
    """Return a player with the weights that are in the package."""
    trainer = self_play.Trainer([], 0, Taste()._asdict(), [], b"")
    trainer.load(policy.decode(policy.file_of(kind).read_bytes()))
    return trainer


def train(self_play, kind, scale):
    course, started, styles = COURSES[kind], time.thread_time(), []
    for seed, (name, lessons) in enumerate([*NARROW.items(), ("strongest", STRONGEST)]):
        hands, others = (course.hands, styles[:]) if lessons is STRONGEST else (course.narrow_hands, [])
        contract = SUIT_NUMBER.get(course.contract, -1)
        trainer = self_play.Trainer(
            list(openings(course)), seed, lessons.taste._asdict(), others, move_order(), contract
        )
        if others and course.contract == Suit.NO_TRUMP:
            trainer.learn_calls(trained(self_play, "full_pack"), trained(self_play, "misere"))
        first, last = lessons.entropy
        for done in (stage / (STAGES - 1) for stage in range(STAGES)):
            rate = lessons.rate + (LAST_RATE - lessons.rate) * done
            trainer.train(round(scale * hands / STAGES), rate, first * (last / first) ** done)
        styles.insert(0 if others else len(styles), trainer)
        print(f"{kind}: {name} is trained, after {time.thread_time() - started:.0f} s of CPU", flush=True)
    size = policy.file_of(kind).write_bytes(encode([style.weights() for style in styles]))
    print(f"{kind}: wrote {size:,} bytes", flush=True)


def encode(styles):
    """Return the heading and then, compressed, each style's output as little-endian int16 and its rows as int8."""
    packed = b"".join(struct.pack(f"<{len(output)}h{len(rows)}b", *output, *rows) for output, rows in styles)
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)  # Only runs of zeros repeat.
    return policy.HEADING + compressor.compress(packed) + compressor.flush()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"only these of {', '.join(COURSES)}")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of hands")
    arguments = parser.parse_args()
    if unknown := set(arguments.kinds) - set(COURSES):
        parser.error(f"there is no kind {min(unknown)}")
    self_play = compiled("self_play")
    with ThreadPoolExecutor(cores()) as pool:
        kinds = arguments.kinds or list(COURSES)
        list(
            pool.map(lambda kind: train(self_play, kind, arguments.scale), (one for one in kinds if one != "no_trump"))
        )
    if "no_trump" in kinds:  # It learns the call from how the others play.
        train(self_play, "no_trump", arguments.scale)


if __name__ == "__main__":
    main()
