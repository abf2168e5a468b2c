"""The games, their rules, and random deals."""

from typing import Annotated

import teendo
from teendo_cli.service.keys import Json, Key, Kind
from teendo_cli.service.questions import GameQuestion, Players, Seed, Where


class RandomDealQuestion(GameQuestion):
    seed: Seed = None


class DealingQuestion(RandomDealQuestion):
    where: Where = None


class MatchQuestion(RandomDealQuestion):
    players: Players = None
    dealer: Annotated[str | None, Key(Kind("string", "NAME"), "Who deals first: drawn by lot unless given.")] = None


def games_json() -> Json:
    return {"games": [_game_json(teendo.Rules(game)) for game in teendo.GAMES]}


def _game_json(rules: teendo.Rules) -> Json:
    facts = ("game", "title", "tricks", "quotas", "caller", "call_cards", "kitty_size", "kitty_name", "piles")
    return {fact: getattr(rules, fact) for fact in facts} | {
        "hand_size": len(teendo.random_deal(rules, 0).hands[0]),
        "settles_debts": rules.pulling or rules.exchange,
        "pack": list(rules.pack),
        "players": rules.roles,
    }


def rulebook_json(rules: teendo.Rules) -> Json:
    values = {option: getattr(rules, option) for option in rules.option_names}
    return {"game": rules.game, "quotas": rules.quotas, "options": values, "rules": teendo.describe_rules(rules)}
