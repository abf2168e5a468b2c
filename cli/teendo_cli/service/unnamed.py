"""A question to `solve` in which some cards are x or ?."""

from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import teendo
from teendo.deals.remembered.marks import may_have_marks
from teendo.solving.limits import Limits
from teendo_cli.service.keys import Fields, Json, Key, Kind, Progress
from teendo_cli.service.questions import DealQuestion, GameQuestion, MarkedPlayed, Players, TimeLimit, Trump, rules_json
from teendo_cli.service.solve import SolveQuestion

if TYPE_CHECKING:
    from teendo.deals.remembered.memory import Memory

_NEED_EVERY_CARD = ("discard", "selfish", "rivals", "spread", "line_of_play", "seat")


class KnownCards(GameQuestion):
    """As much as is known of a deal and its play."""

    deal: Annotated[str | None, Key(Kind("string", "DEAL"), "The hands, with x and ? in them.", flags=None)] = None
    trump: Trump = None
    leader: Annotated[int, DealQuestion.KEYS["leader"]] = 0
    played: MarkedPlayed = ()
    players: Players = None

    def memory(self, seat: int | None = None) -> "Memory":
        """With no game named, the cards decide it, and the options then apply to it."""
        from teendo.deals.remembered.memory import game_of, recall  # An ordinary deal need not wait for these.

        game = teendo.Rules(self.game or game_of(self.deal, self.played), **self.options)
        known: Json = {"played": self.played, "leader": self.leader, "seat": seat, "players": self.players}
        return recall(self.deal, self.trump, game=game, **known)


class RangeQuestion(KnownCards):
    time_limit: TimeLimit = None


class Answer(NamedTuple):
    memory: "Memory"
    by_trump: "list[teendo.ResultRange]"  #: For the trump that was named, or else for each suit.


def play_of(memory: "Memory") -> Json:
    """Return the keywords that go with `str(memory)` in a call to the library."""
    return {"game": memory.rules, "leader": memory.leader, "played": memory.written}


def worked_out(fields: Fields) -> Fields | None:
    """Return the question with every card named, if that is or can be done."""
    deal, played = fields.get("deal"), fields.get("played", ())
    if not (may_have_marks(deal) or may_have_marks(played) or (played and not deal)):
        return fields
    from teendo.deals.remembered.memory import is_half_remembered

    if not is_half_remembered(deal, played):
        return fields
    position = RangeQuestion.read(fields).memory().certain
    if position is None:
        return None
    return {**fields, "deal": position.deal, "game": position.rules, "played": position.played}


def answer(fields: Fields, progress: Progress = None, **resources: Any) -> Answer:
    """The question's time limit covers all the searches."""
    for name in _NEED_EVERY_CARD:
        if name in fields and SolveQuestion.KEYS[name].kind.read(fields[name]) is not False:
            raise teendo.InputError(
                f"{name.replace('_', ' ')} needs every card named: without that, ask for the tricks alone"
            )
    question = RangeQuestion.read(fields)
    memory = question.memory()
    asked: Json = play_of(memory) | {"progress": progress} | {"within": Limits(question.time_limit, **resources)}
    trumps = [question.trump] if question.trump else teendo.SUITS
    return Answer(memory, [teendo.solve_range(str(memory), trump, **asked) for trump in trumps])


def answer_json(answer: Answer) -> Json:
    """Return the answer as docs/half-remembered.md describes it."""
    first, leader = answer.by_trump[0], answer.memory.leader
    fields = rules_json(first.rules) | {"deal": first.deal, "quotas": first.rules.quotas, "leader": leader}
    if answer.memory.trump is None:
        return fields | {"trumps": {found.trump: _trump_json(found) for found in answer.by_trump}}
    cards = {card: {"lower": lower, "upper": upper} for card, (lower, upper) in first.cards.items()}
    play = {"trump": first.trump, "played": " ".join(first.played), "to_play": first.to_play, "card_ranges": cards}
    return fields | play | _trump_json(first)


def _trump_json(found: "teendo.ResultRange") -> Json:
    result = found.result
    return {
        **({"guaranteed": result.guaranteed, "at_most": result.at_most, "share": result.share} if result else {}),
        "lower": found.lower,
        "upper": found.upper,
        "settled_by": list(found.settled_by),
        "cases": [case._asdict() for case in found.cases],
        "fillings": found.fillings,
        "exhaustive": found.exhaustive,
    }
