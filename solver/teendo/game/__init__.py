"""The whole game: the referee, each seat's view, scores, records and reviews."""

from teendo.game.actions import Action, Event, Phase
from teendo.game.match import Bot, bot_action
from teendo.game.records.reading import parse_record, read_record
from teendo.game.records.tally import keep_score
from teendo.game.records.writing import format_record, write_record
from teendo.game.reviewing.hands import review, review_hand
from teendo.game.reviewing.results import Review, Verdict
from teendo.game.rulebook import describe_options, describe_rules
from teendo.game.standing import Debt, HandResult, Standing
from teendo.game.state import GameState
from teendo.game.view import View

__all__ = [
    "Action",
    "Bot",
    "Debt",
    "Event",
    "GameState",
    "HandResult",
    "Phase",
    "Review",
    "Standing",
    "Verdict",
    "View",
    "bot_action",
    "describe_options",
    "describe_rules",
    "format_record",
    "keep_score",
    "parse_record",
    "read_record",
    "review",
    "review_hand",
    "write_record",
]
