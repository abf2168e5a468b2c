"""What a data set is of, and how it is cut into shards. Every shard carries this as its label."""

import json
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from teendo.bots.duplicate import bot_name
from teendo.bots.matches import BOTS, Bots, find_bots
from teendo.core.effort import budget
from teendo.core.errors import InputError, MissingExtraError, whole_number
from teendo.core.rules import Rules, format_options
from teendo.version import __version__

FORMAT = 2
MOST_SHARDS = 1_000_000
LARGEST_SHARD = 1_000_000
LARGEST_OF_POSITIONS = 1_000  #: Deals. Each position is held as the referee's state until its shard is written.

#: Takes the number of deals that are solved in shards not yet handed over.
Report = Callable[[int], None]
#: Each shard's place and file, in any order. It ends early if the limits are reached.
Solved = Generator[tuple[int, bytes], None, None]


class NewerFormatError(InputError):
    """A later release wrote the label."""


@dataclass(frozen=True)
class Run:
    rules: Rules
    seed: int
    deals: int
    shard_size: int
    format: int = FORMAT  #: A set keeps the one in which it was begun.
    bots: tuple[str, ...] = ()  #: By seat, in a set of the positions that they reach. A set of deals has none.

    @classmethod
    def checked(
        cls, game: str | Rules, seed: object, deals: object, shard_size: object, bots: Bots | None = None
    ) -> "Run":
        rules = Rules(game)
        players = () if bots is None else find_bots(bots, rules.seats, one_against_the_rest=True)
        if any(bot not in BOTS.values() for bot in players):
            raise InputError(f"a set must be the same wherever it is carried on, so its bots are {', '.join(BOTS)}")
        size = _usual_size(rules, bool(players)) if shard_size is None else shard_size
        return cls(
            rules,
            whole_number(seed, "seed"),
            whole_number(deals, "deals", 1, MOST_SHARDS * LARGEST_SHARD),
            whole_number(size, "shard_size", 1, LARGEST_OF_POSITIONS if players else LARGEST_SHARD),
            bots=tuple(map(bot_name, players)),
        )

    @property
    def rows_a_deal(self) -> int:
        return self.rules.seats * self.rules.tricks if self.bots else 1

    @property
    def shards(self) -> int:
        return -(-self.deals // self.shard_size)

    def numbers(self, shard: int) -> range:
        """Return the numbers of a shard's deals."""
        return range(self.deals)[shard * self.shard_size : (shard + 1) * self.shard_size]

    def deals_like(self, other: "Run") -> bool:
        """Return whether the two have the same rows as far as both go."""
        return (self.rules, self.seed, self.bots) == (other.rules, other.seed, other.bots)

    def label(self, shard: int) -> str:
        fields = {"format": self.format, "game": self.rules.game, "options": self.rules.options}
        fields["seed"] = self.seed if self.format == 1 else str(self.seed)
        fields |= {"kind": "positions", "bots": self.bots} if self.bots else {}
        fields |= {"deals": self.deals, "shard_size": self.shard_size, "shard": shard, "written_by": __version__}
        return json.dumps(fields)

    def __str__(self) -> str:
        options = format_options(self.rules.options)
        played = f", played by {', '.join(self.bots)}" if self.bots else ""
        return f"{self.rules.game}{f' ({options})' if options else ''} with seed {self.seed}{played}"


def read_label(label: str | bytes) -> tuple[Run, int]:
    """Return the run and the shard's place in it."""
    fields = json.loads(label)
    if fields["format"] > FORMAT:
        raise NewerFormatError(f"is in format {fields['format']}, and this teendo reads up to {FORMAT}: upgrade it")
    rules, form = Rules(fields["game"], **fields["options"]), whole_number(fields["format"], "format", 1)
    run = Run.checked(rules, int(fields["seed"]), fields["deals"], fields["shard_size"], fields.get("bots"))
    return replace(run, format=form), whole_number(fields["shard"], "shard", 0, run.shards - 1)


def _usual_size(rules: Rules, of_positions: bool) -> int:
    size = budget(rules).shard_size
    if of_positions:
        return max(size // 25, 10)
    return min(size, 2_000) if rules.kitty_size else size  # Each trump has its discard to find.


def need_data_extra() -> None:
    try:
        import pyarrow.parquet  # noqa: F401
    except ImportError:
        raise MissingExtraError.naming("data", "a data set") from None
