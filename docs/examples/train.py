"""Train a small network to play 3-2-5 with numpy alone, and try it against `beginner`: python train.py [ROUNDS]

It plays against itself. The exact values teach it the cards, and each hand's result teaches it the rest.
"""

import os
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # More threads would only add CPU time.
import numpy as np

import teendo

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 60
STEPS, BATCH, HIDDEN, CURIOSITY = 80, 512, 192, 0.02
FIELDS, rng = teendo.VectorEnv.FIELDS, np.random.default_rng(1)
SMALL = slice(FIELDS["seat"].start, FIELDS["contract"].start)  # Who sits where, and the phase.

# Side suits play alike, so the network always sees the trump first. Each row swaps that suit's actions with spades'.
SUIT_ORDERS = np.array([[0, 1, 2, 3], [1, 0, 2, 3], [2, 1, 0, 3], [3, 1, 2, 0]])
ORDERS = np.array([[*(13 * suits[:, None] + np.arange(13)).ravel(), *range(52, 60)] for suits in SUIT_ORDERS])


def look(seen):
    """Return the network's inputs, and the action that each of its outputs stands for."""
    rows, trump = np.arange(len(seen.seat))[:, None], seen.observation[:, FIELDS["contract"]].argmax(axis=1)
    planes = seen.observation[:, : FIELDS["trick"].stop].reshape(-1, 7, 4, 13)[..., 5:]  # From the sevens up.
    planes = planes[rows, :, SUIT_ORDERS[trump]].reshape(len(rows), -1)
    return np.hstack([planes, seen.observation[:, SMALL]]).astype(np.float32), ORDERS[trump]


def think(inputs, mask):
    hidden = np.maximum(inputs @ weights[0], 0)
    scores = np.where(mask, hidden @ weights[1], -1e9)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def agent(seen):
    inputs, order = look(seen)
    _, chances = think(inputs, np.take_along_axis(seen.mask, order, 1))
    return order[np.arange(len(order)), chances.argmax(axis=1)]


def play(seen):
    """Return where the tables stand, and the choices that were met, with what each action was found to be worth."""
    rows, steps, lessons = np.arange(tables.tables), [], []
    for _ in range(STEPS):
        (inputs, order), values, seat = look(seen), tables.values(threads=1), seen.seat
        mask, shares = np.take_along_axis(seen.mask, order, 1), values[rows, :, seat] - values.mean(axis=2)
        _, chances = think(inputs, mask)
        choice = (np.log(chances + 1e-30) + rng.gumbel(size=mask.shape)).argmax(axis=1)
        seen = tables.step(order[rows, choice])
        steps.append((inputs, mask, np.take_along_axis(shares, order, 1), seat, choice, chances, values, seen))
    result = np.zeros((tables.tables, 3))
    for inputs, mask, worth, seat, choice, chances, values, after in reversed(steps):
        result[after.done] = after.reward[after.done]
        early = np.flatnonzero(values.max(axis=(1, 2)) < 0)  # Before the first lead there are no exact values.
        worth[early, choice[early]] = result[early, seat[early]] / np.maximum(chances[early, choice[early]], 0.1)
        lessons.append([part[mask.sum(axis=1) > 1] for part in (inputs, mask, worth.astype(np.float32))])
    return seen, [np.concatenate(part) for part in zip(*lessons, strict=True)]


def learn(inputs, mask, worth, rate):
    """One step of policy gradient, with RMSProp and a bonus for keeping an open mind."""
    hidden, chances = think(inputs, mask)
    worth = worth - CURIOSITY * np.log(chances + 1e-9)
    push = chances * (worth - (chances * worth).sum(axis=1, keepdims=True))
    slopes = inputs.T @ (push @ weights[1].T * (hidden > 0)), hidden.T @ push
    for weight, slope, size in zip(weights, slopes, sizes, strict=True):
        size += 0.01 * (slope**2 - size)
        weight += rate * slope / (np.sqrt(size) + 1e-4)


tables = teendo.VectorEnv("3-2-5", tables=512, seed=1)
seen = tables.reset()
shapes = (look(seen)[0].shape[1], HIDDEN), (HIDDEN, len(tables.ACTIONS))
weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
sizes = [np.ones(shape, np.float32) for shape in shapes]
for number in range(ROUNDS):
    seen, lessons = play(seen)
    for batch in np.array_split(rng.permutation(len(lessons[0])), len(lessons[0]) // BATCH):
        learn(*(part[batch] for part in lessons), rate=0.003 * (1 - number / ROUNDS))
print(f"Trained on {ROUNDS * STEPS * tables.tables:,} steps in {time.process_time():.0f} CPU seconds.")

result = teendo.play_duplicate("3-2-5", [tables.bot(agent), "beginner"], deals=10 * ROUNDS, seed=2)
low, high = result.interval[0]
print(f"Against two beginners: {result.up[0]:+.2f} tricks a hand ({low:+.2f} to {high:+.2f}), {result.deals:,} deals.")
