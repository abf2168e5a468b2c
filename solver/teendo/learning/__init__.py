"""Environments in which to train agents. docs/bots.md describes them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from teendo.core.errors import MissingExtraError
from teendo.core.rules import Rules

if TYPE_CHECKING:
    from teendo.learning.aec import TableEnv


def env(
    game: str | Rules = "3-2-5", *, quick: Iterable[int] = (), debts: bool = True, render_mode: str | None = None
) -> "TableEnv":
    """Return one table of a `VectorEnv` as a PettingZoo AEC environment. An episode is one hand."""
    try:
        from teendo.learning.aec import TableEnv
    except ImportError:
        raise MissingExtraError.naming("env", "a PettingZoo environment") from None
    return TableEnv(game, quick, debts, render_mode)
