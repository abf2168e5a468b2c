"""How often a review flags sound play, and how many blunders it catches.

    python benches/review_rates.py [--scale 1] [GAME ...]

`expert` plays matches in every seat, and each of its choices is judged. Then blunders are planted: at a random one of
those choices, another is made instead. Its true loss is taken from a larger run of `advise` on deals of its own.
"""

import argparse
import random
import time
from collections.abc import Iterator
from math import sqrt
from statistics import fmean

import teendo

#: By game: the hands that `expert` plays, and the blunders of 0.4 tricks or more. About six CPU minutes in all.
SIZES = {"3-2-5": (70, 150), "532": (30, 50), "7-8": (24, 50), "3-5-8": (12, 40), "9-5-2": (10, 30)}
BLUNDER = 0.4
TRUTH_DEALS = 20_000
HANDS_A_MATCH = 6


def share(count: int, total: int) -> str:
    """With Wilson's 95% interval."""
    if not total:
        return "none"
    middle, whole = count + 1.92, total + 3.84
    half = 1.96 * sqrt(count * (total - count) / total + 0.96)
    return (
        f"{count} of {total}, {count / total:.1%} ({abs(middle - half) / whole:.1%} to {(middle + half) / whole:.1%})"
    )


def expert_hands(game: str, hands: int) -> Iterator[teendo.Review]:
    for seed in range(hands):
        state = teendo.play_match(game, "expert", seed=seed, max_hands=min(hands, HANDS_A_MATCH))
        for number in state.hands_with_play:
            yield teendo.review_hand(state, number, cards_only=True, threads=1)
            hands -= 1
        if hands <= 0:
            return


def loss_of(view: teendo.View, action: teendo.Action, deals: int, seed: int) -> float:
    advice = teendo.advise(view, consider=action, samples=deals, seed=seed, threads=1)
    return advice.choices[0].points - advice[action].points


def planted(decisions: list[teendo.Decision], rng: random.Random) -> Iterator[tuple[teendo.Decision, float]]:
    """Yield the review's decision on each blunder, with its true loss."""
    for decision in rng.sample(decisions, len(decisions)):
        view = decision.view
        action = rng.choice(view.legal)
        # A first gift and taking the sand are only part of a choice.
        if action == decision.action or action.verb == "take" or (action.verb == "give" and view.debts[0].tricks > 1):
            continue
        if loss_of(view, action, 400, seed=1) >= BLUNDER - 0.15:
            (judged,) = teendo.judge([(view, action)], threads=1).decisions
            yield judged, loss_of(view, action, TRUTH_DEALS, seed=2)


def measure(game: str, hands: int, blunders: int) -> None:
    decisions, seconds = [], []
    for review in expert_hands(game, hands):
        start = time.process_time()
        decisions += [each for each in teendo.judge(review, threads=1).decisions if each.samples]
        seconds.append(time.process_time() - start)
    flagged = [loss_of(each.view, each.action, TRUTH_DEALS, seed=2) for each in decisions if each.mistake]
    print(f"{game}: {len(seconds)} hands, each judged in {fmean(seconds):.2f} CPU s, and at most {max(seconds):.2f}")
    print(f"  flagged: {share(len(flagged), len(decisions))}; true losses {[round(it, 2) for it in sorted(flagged)]}")

    found = []
    for judged, loss in planted(decisions, random.Random(0)):
        if loss >= BLUNDER:
            found.append((judged.mistake, loss))
        if len(found) == blunders:
            break
    for name, most in ("caught", float("inf")), (f"of those under {BLUNDER + 0.2:g}", BLUNDER + 0.2):
        caught = [mistake for mistake, loss in found if loss < most]
        print(f"  {name}: {share(sum(caught), len(caught))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", default=list(SIZES), metavar="GAME")
    parser.add_argument("--scale", type=float, default=1, help="of the usual number of hands and blunders")
    arguments = parser.parse_args()
    for game in arguments.games:
        measure(game, *(max(round(arguments.scale * count), 1) for count in SIZES[game]))
    print(f"{time.process_time():.0f} CPU s in all")


if __name__ == "__main__":
    main()
