"""Print the figures of docs/strategy.md and draw its plots: python benches/strategy.py DIR

A call that is chosen and valued on the same deals looks better than it is. So wherever the chart chooses, the chart
of one half of the deals does the choosing, and the other half the valuing.
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import teendo

DOCS = Path(__file__).parents[1] / "docs"
DEFER = 4
SEATS = ("Caller", "Second", "Dealer")
BLUE, ORANGE, GREY = "#2a6fb0", "#d9731a", "#555555"


class Study:
    def __init__(self, folder):
        self.data = teendo.load_dataset(folder)
        self.halves = self.data[::2], self.data[1::2]
        self.chart, *self.half_charts = map(teendo.trump_chart, (self.data, *self.halves))
        self.tricks, self.best = self.chart.tricks, self.chart.tricks.argmax(axis=1)
        #: By hand and suit. As numbers, holdings of one length are in the order of their top cards.
        self.holdings = (self.chart.hands[:, None] >> np.arange(0, 64, 16, dtype=np.uint64) & 0xFFFF).astype(int)
        self.lengths = np.bitwise_count(self.holdings).astype(int)
        self.rank_totals = sum((self.holdings >> place & 1) * (place + 2) for place in range(13))
        self.longest = self.lengths == self.lengths.max(axis=1, keepdims=True)
        self.shapes = np.array(["-".join(str(n) for n in sorted(row, reverse=True) if n) for row in self.lengths])
        self.best_suit, self.best_call = self._chosen_fairly(DEFER), self._chosen_fairly(DEFER + 1)

    def _chosen_fairly(self, calls):
        pairs = zip(self.half_charts, self.half_charts[::-1], strict=True)
        rows = np.arange(len(self.chart))
        return np.mean([other.tricks[rows, one.tricks[:, :calls].argmax(axis=1)] for one, other in pairs], axis=0)

    def rule(self, *keys):
        """Return, by hand, the tricks and the chance of being the best suit if the first key decides, then the next."""
        left = np.ones_like(self.longest)
        for key in keys:
            key = np.where(left, key, -np.inf)
            left = key == key.max(axis=1, keepdims=True)
        suits = self.tricks[:, :DEFER]
        return suits.mean(axis=1, where=left), (suits == suits.max(axis=1, keepdims=True)).mean(axis=1, where=left)


def seat_results(study):
    """Return `guaranteed` and `share` by deal and seat, with the chart's suit on five cards drawn from the ten."""
    rng, guaranteed, share = np.random.default_rng(1), [], []
    bits = np.array([card.bit for card in study.data.cards], np.uint64)
    for half, chart in zip(study.halves, study.half_charts[::-1], strict=True):
        held = bits[np.nonzero(half.one_hot()[:, 0])[1]].reshape(len(half), -1)
        firsts = rng.permuted(held, axis=1)[:, :5].sum(axis=1)
        trumps = chart.tricks[chart.hands.searchsorted(firsts), :DEFER].argmax(axis=1)
        guaranteed.append(half.guaranteed[np.arange(len(half)), trumps])
        share.append(half.share[np.arange(len(half)), trumps])
    return np.concatenate(guaranteed), np.concatenate(share)


def print_precision(study):
    chart = study.chart
    print(f"{chart.deals:,} deals; median samples {np.median(chart.samples):,.0f}, error {np.median(chart.errors):.3f}")
    print(f"best call settled on {np.mean(chart.margins > 2 * chart.margin_errors):.0%} of hands")


def print_shapes(study):
    longest = study.rule(study.lengths)[0]
    print("\nshape, part of hands, tricks with a longest suit, deferring; a longest suit is best suit, deferring wins")
    best_is_longest = study.longest[np.arange(len(longest)), study.tricks[:, :DEFER].argmax(axis=1)]
    for shape in [*sorted(set(study.shapes), reverse=True), "all"]:
        rows = (study.shapes == shape) | (shape == "all")
        print(
            f"{shape:8}{rows.mean():7.1%}{longest[rows].mean():6.2f}{study.tricks[rows, DEFER].mean():6.2f}"
            f"{best_is_longest[rows].mean():8.1%}{np.mean(study.best[rows] == DEFER):7.1%}"
        )


def print_equal_suits(study):
    rows = study.shapes == "2-2-1"
    rules = {
        "higher total of ranks": study.rank_totals,
        "higher top card": study.holdings,
        "diamonds or clubs": np.array([0, 0, 1, 1]),
        "either": 0,
        "spades or hearts": np.array([1, 1, 0, 0]),
        "lower top card": -study.holdings,
    }
    print("\nbetween two-card suits: tricks, and how often it is the better one")
    for name, key in rules.items():
        tricks, is_best = study.rule(study.lengths, key)
        print(f"{name:24}{tricks[rows].mean():6.2f}{is_best[rows].mean():6.0%}")


def print_worth(study):
    by_rule = study.rule(study.lengths, study.rank_totals)[0]
    honours = np.bitwise_count(study.holdings & teendo.Hand("AS KS QS JS").bits)
    high = (study.holdings & teendo.Hand("AS KS").bits) > 0
    worth_naming = (study.lengths > 2) | ((honours == 2) & high)
    named = study.rule(study.lengths, worth_naming, study.rank_totals)[0]
    ways = {
        "any suit": study.tricks[:, :DEFER],
        "always defer": study.tricks[:, DEFER],
        "a longest suit": study.rule(study.lengths)[0],
        "longest, then higher total": by_rule,
        "the chart's suit": study.best_suit,
        "three cards, or else defer": np.where(study.lengths.max(axis=1) > 2, by_rule, study.tricks[:, DEFER]),
        "three cards or KJ and up, or else defer": np.where(worth_naming.any(axis=1), named, study.tricks[:, DEFER]),
        "the chart's call": study.best_call,
        "seeing all thirty cards": study.data.share[:, :, 0].max(axis=1),
    }
    print("\nthe caller's tricks")
    for name, tricks in ways.items():
        print(f"{name:42}{tricks.mean():.3f}")
    print(f"standard error about {study.data.share[:, 0, 0].std() / len(study.data) ** 0.5:.3f}")


def print_fairness(study, guaranteed, share):
    at_most = guaranteed + study.data.rules.tricks - guaranteed.sum(axis=1, keepdims=True)
    print("\nseat, quota, share, guaranteed; quota guaranteed, out of reach")
    for seat, quota in enumerate(study.data.rules.quotas):
        print(
            f"{seat}{quota:3}{share[:, seat].mean():6.2f}{guaranteed[:, seat].mean():6.2f}"
            f"{np.mean(guaranteed[:, seat] >= quota):6.0%}{np.mean(at_most[:, seat] < quota):6.0%}"
        )


def plot_two_card_suits(study):
    def gains(suit):
        rows = (study.shapes == "2-1-1-1") & (study.lengths[:, suit] == 2)
        pairs, gain = study.holdings[rows, suit], study.tricks[rows, suit] - study.tricks[rows, DEFER]
        return {str(teendo.Hand.from_bits(pair)).strip("."): gain[pairs == pair].mean() for pair in np.unique(pairs)}

    spades, diamonds = (dict(reversed(gains(suit).items())) for suit in (0, 2))
    _, axes = plt.subplots(figsize=(8, 3.4), layout="constrained")
    axes.plot(list(spades), list(spades.values()), "o", color=BLUE, label="in ♠ or ♥")
    axes.plot(list(diamonds), list(diamonds.values()), "D", color=ORANGE, label="in ♦ or ♣", markersize=5)
    axes.axhline(0, color=GREY, linewidth=1)
    axes.text(len(spades) - 1, 0.015, "name it", ha="right", va="bottom", color=GREY)
    axes.text(len(spades) - 1, -0.015, "defer", ha="right", va="top", color=GREY)
    axes.set(title="Name your only two-card suit, or defer?", xlabel="Its cards", ylabel="Tricks gained by naming it")
    axes.legend(frameon=False, ncols=2)
    axes.grid(axis="x", alpha=0.2)
    axes.margins(x=0.02)
    plt.savefig(DOCS / "two-card-suits.svg", metadata={"Date": None})


def plot_quotas(study, share):
    _, panels = plt.subplots(1, 3, figsize=(8, 2.6), sharey=True, layout="constrained")
    for axes, name, quota, tricks in zip(panels, SEATS, study.data.rules.quotas, share.T, strict=True):
        parts = 100 * np.bincount(np.rint(tricks).astype(int), minlength=11) / len(tricks)
        axes.bar(range(11), parts, color=[ORANGE if count < quota else BLUE for count in range(11)])
        axes.set(title=f"{name}: needs {quota}, gets {tricks.mean():.2f}", xticks=range(11))
    panels[0].set_ylabel("% of deals")
    panels[1].set_xlabel("Share of the tricks, rounded (orange: below the quota)")
    plt.savefig(DOCS / "quotas.svg", metadata={"Date": None})


def main(folder):
    study = Study(folder)
    guaranteed, share = seat_results(study)
    print_precision(study)
    print_shapes(study)
    print_equal_suits(study)
    print_worth(study)
    print_fairness(study, guaranteed, share)

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "teendo", "font.size": 9})
    plt.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})
    plot_two_card_suits(study)
    plot_quotas(study, share)


if __name__ == "__main__":
    main(*sys.argv[1:])
