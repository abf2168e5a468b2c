"""Deals to order."""

from typing import Annotated, Any

import teendo
from teendo_cli.service.answers import Json, deal_json
from teendo_cli.service.keys import COUNT, Key, Seeded, Where, text

_TRUMP = "The trump that the conditions are judged under: the caller's best unless given."


class Dealing(Seeded):
    """A random deal."""

    where: Where = None
    trump: Annotated[Any, Key(text("SUIT"), _TRUMP, ("--trump", "-t"))] = None
    tricks: Annotated[int | None, Key(COUNT, "Deal an ending with so many cards a seat.")] = None

    def deal(self, number: int = 0, **limits: Any) -> teendo.Deal:
        order = {"where": self.where, "trump": self.trump, "tricks": self.tricks}
        return teendo.random_deal(self.rules, self.chosen_seed, number, **order, **limits)

    def json(self, deal: teendo.Deal) -> Json:
        return deal_json(deal) | ({} if self.trump is None else {"trump": teendo.parse_trump(self.trump)})

    def reply(self, limits: teendo.Limits) -> Json:
        return self.json(self.deal(within=limits))
