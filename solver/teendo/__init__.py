"""Exact open-hand answers for 3-2-5, 532, 3-5-8, 9-5-2 and 7-8.

Later releases keep these, and only add to them:

- the names in `__all__`, with their parameters and defaults;
- the attributes and methods of those classes that have no leading underscore;
- what a seed deals, and the ability to open every record and data set that an earlier release wrote.

They may change the subpackages, the constructors of what the library only returns (`Result`, `Review`, `Position`
and the like), pickles, the wording of messages, reprs and pictures, and the estimates and choices of advice and bots.

The subpackages are layers, each importing only those before it:
core, deals, solving, game, advice, bots, review, data, rendering.
"""

import importlib
from typing import TYPE_CHECKING

from teendo.core.cards import SUITS, Card, Hand, Suit
from teendo.core.errors import IllegalActionError, InputError, MissingExtraError, TeendoError
from teendo.core.rules import GAMES, Rules, quota_mark
from teendo.core.tricks import Ranking
from teendo.deals.deal import Deal, Pile
from teendo.deals.dealing import random_deal
from teendo.deals.notation.encodings import read_lines
from teendo.deals.notation.parsing import parse_cards, parse_deal, parse_trump
from teendo.deals.position import Position
from teendo.solving.batch import solve_batch
from teendo.solving.bulk import solve_positions
from teendo.solving.discards import Discard, FullCaught, best_discard, full_caught
from teendo.solving.guarantee_results import CardValues, Result, TrumpTable
from teendo.solving.limits import SearchInterrupted, SearchStopped, Stop
from teendo.solving.line_of_play import Line, Trick, line_of_play
from teendo.solving.selfish import selfish_card_values, selfish_spread, solve_selfish
from teendo.solving.selfish_results import SelfishCardValues, SelfishResult, SelfishSpread
from teendo.solving.solve import card_values, solve, trump_table
from teendo.solving.speed import Speed, measure_speed
from teendo.version import __version__ as __version__

if TYPE_CHECKING:
    from teendo.advice.advise import advise, advise_trump
    from teendo.advice.choices import Advice, Choice, TrumpAdvice
    from teendo.advice.knowledge.typed_view import make_view
    from teendo.advice.simulation.outcomes import Distribution, Outcome, Simulation
    from teendo.advice.simulation.simulate import simulate
    from teendo.bots.duplicate import DuplicateResult, play_duplicate
    from teendo.bots.matches import BOTS, play_match
    from teendo.bots.turns import Bot, bot_action
    from teendo.data.chart.trump_chart import TrumpChart, trump_chart
    from teendo.data.loading import Dataset, load_dataset
    from teendo.data.writing import write_dataset
    from teendo.game.actions import Action, Event, Phase
    from teendo.game.records.reading import parse_record, read_record
    from teendo.game.records.remembered import HalfRememberedError
    from teendo.game.records.score_sheet import keep_score
    from teendo.game.records.writing import format_record, write_record
    from teendo.game.rulebook import describe_options, describe_rules
    from teendo.game.standing import Debt, HandResult, Standing
    from teendo.game.state import GameState
    from teendo.game.view import View
    from teendo.rendering.pictures import to_svg
    from teendo.review.decisions import Decision
    from teendo.review.habits import PlayerHabits, habits
    from teendo.review.hand_review import Review
    from teendo.review.hands import review, review_hand
    from teendo.review.hindsight import Hindsight, hindsight
    from teendo.review.judgement import Judgement, judge
    from teendo.review.verdicts import Verdict
    from teendo.solving.ranges import Case, ResultRange, solve_range

__all__ = [  # noqa: RUF022 - grouped by subject
    # Cards and rules
    "Card", "Hand", "Suit", "SUITS", "Ranking", "Rules", "GAMES", "describe_rules", "describe_options", "quota_mark",
    # Deals
    "parse_deal", "parse_cards", "parse_trump", "random_deal", "read_lines", "to_svg", "Deal", "Pile", "Position",
    # Guaranteed tricks
    "solve", "trump_table", "card_values", "solve_batch", "solve_positions", "Result", "TrumpTable", "CardValues",
    "best_discard", "full_caught", "line_of_play", "Discard", "FullCaught", "Line", "Trick", "measure_speed", "Speed",
    # Each for themselves
    "solve_selfish", "selfish_card_values", "selfish_spread", "SelfishResult", "SelfishCardValues", "SelfishSpread",
    # The referee and the score
    "GameState", "View", "Phase", "Action", "Event", "keep_score", "Standing", "HandResult", "Debt",
    # Records and reviews
    "parse_record", "read_record", "format_record", "write_record",
    "review", "review_hand", "hindsight", "Review", "Verdict", "Hindsight",
    "judge", "habits", "Judgement", "Decision", "PlayerHabits",
    # Advice and bots
    "advise", "advise_trump", "make_view", "Advice", "TrumpAdvice", "Choice",
    "play_match", "play_duplicate", "bot_action", "Bot", "BOTS", "DuplicateResult",
    # What-ifs, and deals with unnamed cards
    "simulate", "Simulation", "Outcome", "Distribution", "solve_range", "ResultRange", "Case",
    # Data sets
    "write_dataset", "load_dataset", "trump_chart", "Dataset", "TrumpChart",
    # Errors, and stopping a search
    "TeendoError", "InputError", "IllegalActionError", "MissingExtraError", "HalfRememberedError",
    "SearchStopped", "SearchInterrupted", "Stop",
]  # fmt: skip

# Solving a deal needs none of the later layers, so they are loaded on first use.
_ON_FIRST_USE = {
    "game.actions": ("Action", "Event", "Phase"),
    "bots.turns": ("Bot", "bot_action"),
    "game.records.reading": ("parse_record", "read_record"),
    "game.records.remembered": ("HalfRememberedError",),
    "game.records.score_sheet": ("keep_score",),
    "game.records.writing": ("format_record", "write_record"),
    "review.hands": ("review", "review_hand"),
    "review.hand_review": ("Review",),
    "review.verdicts": ("Verdict",),
    "game.rulebook": ("describe_options", "describe_rules"),
    "game.standing": ("Debt", "HandResult", "Standing"),
    "game.state": ("GameState",),
    "game.view": ("View",),
    "advice.advise": ("advise", "advise_trump"),
    "bots.matches": ("BOTS", "play_match"),
    "bots.duplicate": ("DuplicateResult", "play_duplicate"),
    "advice.knowledge.typed_view": ("make_view",),
    "advice.simulation.simulate": ("simulate",),
    "advice.simulation.outcomes": ("Distribution", "Outcome", "Simulation"),
    "solving.ranges": ("Case", "ResultRange", "solve_range"),
    "advice.choices": ("Advice", "Choice", "TrumpAdvice"),
    "review.hindsight": ("Hindsight", "hindsight"),
    "review.judgement": ("Judgement", "judge"),
    "review.decisions": ("Decision",),
    "review.habits": ("PlayerHabits", "habits"),
    "data.chart.trump_chart": ("TrumpChart", "trump_chart"),
    "data.loading": ("Dataset", "load_dataset"),
    "data.writing": ("write_dataset",),
    "rendering.pictures": ("to_svg",),
}

if not TYPE_CHECKING:  # Or a type checker would accept any misspelt name.
    # Python names a subpackage here when it first loads it. Get that over with, so that `review` is the function.
    importlib.import_module("teendo.review")
    del globals()["review"]

    def __getattr__(name: str) -> object:
        for module, names in _ON_FIRST_USE.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"teendo.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'teendo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
