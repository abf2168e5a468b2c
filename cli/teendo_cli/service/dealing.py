"""Deals to order."""

import teendo
from teendo_cli.service.answers import Json, deal_json
from teendo_cli.service.keys import Seeded, Where


class Dealing(Seeded):
    """A random deal."""

    where: Where = None

    def deal(self, number: int = 0) -> teendo.Deal:
        return teendo.random_deal(self.rules, self.chosen_seed, number, where=self.where)

    def reply(self, limits: teendo.Limits) -> Json:
        return deal_json(self.deal())
