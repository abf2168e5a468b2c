"""How much work suits a hand of each size. A search grows several times over with each further trick."""

from typing import NamedTuple

from teendo.core.rules import Rules


class Effort(NamedTuple):
    samples: int  #: The deals to aim for,
    seconds: float  #: and the time after which a player would rather have the answer so far.


class Budget(NamedTuple):
    table_mb: int  #: For all of a call's threads.
    deals_to_time: int  #: A few seconds' worth, for `measure_speed`.
    shard_size: int  #: Also seconds' worth, as a crash loses the shard in hand.
    exact_searches: int  #: About half a second's worth, for the `safe` and `within_reach` of advice.
    expert_deals: int  #: For one of that bot's decisions. A count and not a time, so that a match can be repeated.
    # The rest is for the open method.
    solver_deals: int
    advice_before_play: Effort
    advice_in_play: Effort


_BY_TRICKS = {
    range(1, 11): Budget(48, 2000, 5000, 400, 1600, 48, Effort(2400, 1.6), Effort(600, 0.8)),
    range(11, 16): Budget(48, 200, 500, 80, 800, 16, Effort(400, 5), Effort(200, 0.8)),
    range(16, 17): Budget(384, 20, 20, 48, 800, 8, Effort(120, 13), Effort(120, 13)),
}


def budget(rules: Rules, tricks_left: int | None = None) -> Budget:
    return next(budget for tricks, budget in _BY_TRICKS.items() if (tricks_left or rules.tricks) in tricks)
