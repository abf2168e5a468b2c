"""Which game a deal belongs to, when nobody has said."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from teendo.core.cards import Hand
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.validity import OtherGameError


def likely_game(sizes: Sequence[int], has_kitty: bool, has_piles: bool) -> str:
    """Return the game that a deal of this shape is closest to, so that a slip is explained in its terms."""
    if has_piles:
        return "7-8"
    if min(sizes) > _usual_rules("3-2-5").tricks and len(sizes) != 2:
        return "3-5-8"
    return "532" if has_kitty else "3-2-5"


def game_is_certain(deal: Deal) -> bool:
    return deal.game in ("3-2-5", "7-8") or deal.tricks == deal.rules.tricks


def uncertain(deal: Deal) -> InputError:
    strays = Hand(chain(*deal.hands, deal.kitty)) - _usual_rules("3-2-5").pack
    clue = f"{next(iter(strays)).symbol} is not in the 3-2-5 pack" if strays else "3-2-5 has no kitty"
    return OtherGameError(f"{clue}, and this is not a whole deal of {deal.game}", deal.game)


def rules_for(game: str | Rules, options: dict[str, object]) -> Rules:
    if options or not isinstance(game, str | Rules):
        return Rules(game, **options)
    return game if isinstance(game, Rules) else _usual_rules(game)


@lru_cache(maxsize=64)
def _usual_rules(game: str) -> Rules:
    return Rules(game)
