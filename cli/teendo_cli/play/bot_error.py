"""A failure of a user's own bot."""

from collections.abc import Iterator
from contextlib import contextmanager

import teendo


class BotError(teendo.InputError):
    """It raised an exception, or gave no answer."""


@contextmanager
def naming_seed(seed: int) -> Iterator[None]:
    """Tell the author of a bot that fails how to make it fail again."""
    try:
        yield
    except (BotError, teendo.IllegalActionError) as error:
        raise teendo.InputError(f"{error}. To repeat this, add --seed {seed}") from error
