"""The score of a match, from each hand's tricks; and the results of matches between bots."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

import teendo
from teendo_cli.service.keys import SWITCH, Json, Key, Kind
from teendo_cli.service.questions import GameQuestion, Players, rules_json


class ScoreQuestion(GameQuestion):
    hands: Annotated[Iterable[str], Key(Kind("array", "TRICKS"), "Each hand's tricks, by player.", flags=None)] = ()
    players: Players = None
    dealer: Annotated[str | None, Key(Kind("string", "NAME"), "Who dealt first: the last player unless given.")] = None
    by_seat: Annotated[bool, Key(SWITCH, "Each hand's tricks start with that hand's first leader.")] = False


def answer(question: ScoreQuestion) -> teendo.Standing:
    game = None if question.game is None and not question.options else question.rules
    return teendo.keep_score(
        question.hands, game=game, players=question.players, dealer=question.dealer, by_seat=question.by_seat
    )


def standing_json(standing: teendo.Standing) -> Json:
    """`score` and `winners` are by player. Each of `hands`, and `next`, is by seat: `seating` has its players."""
    following = {
        "number": standing.number,
        "seating": standing.seating,
        "quotas": standing.rules.quotas,
        "debts": [debt._asdict() for debt in standing.debts],
    }
    return {
        **rules_json(standing.rules),
        "players": standing.players,
        "hands": [asdict(hand) | {"owed": [debt._asdict() for debt in hand.owed]} for hand in standing.hands],
        "score": standing.score,
        "winners": standing.winners,
        "next": None if standing.winners else following,
    }


def match_json(state: teendo.GameState) -> Json:
    return standing_json(state.standing) | {"seed": state.seed, "capped": not state.standing.winners}


def duplicate_json(result: teendo.DuplicateResult) -> Json:
    names = ("bots", "seed", "deals", "hands_played", "debts", "tricks", "up", "interval", "seconds")
    return rules_json(result.rules) | {key: getattr(result, key) for key in names}
