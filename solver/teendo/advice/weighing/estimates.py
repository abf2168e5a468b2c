"""Weighted means, and how far they can be trusted."""

from array import array
from collections.abc import Sequence
from math import inf, sqrt
from typing import Any, NamedTuple

from teendo.advice.policy.engine import moments


class Estimate(NamedTuple):
    mean: float
    margin: float  #: Half the width of the 95% interval.


def estimate(values: "array[Any]", weights: "array[float]", less: "array[Any] | None" = None) -> Estimate:
    """Return the mean of the values, or of their gaps to `less`. Uneven weights count as fewer deals."""
    weight, total, squares, spread = moments(values, less or values[:0], weights)
    count = weight * weight / squares
    if count < 1.5:
        return Estimate(total / weight, inf)
    # One more deal that is off by a trick, so that a few deals that happen to agree do not look certain.
    variance = (spread * (count / weight) * (count / weight) + 1) / (count - 1)
    student = 1.96 + 2.4 / (count - 1) + 8.4 / ((count - 1) * (count - 1) * (count - 1))  # Within 3% of Student's t.
    return Estimate(total / weight, student * sqrt(variance / count))


def plain_estimate(values: Sequence[float]) -> Estimate:
    return estimate(array("d", values), array("d", [1]) * len(values))
