"""What one of the library's bots does with a seat's knowledge."""

import random
from typing import Annotated

import teendo
from teendo.core.system import fresh_seed
from teendo_cli.service.keys import Fields, Json, Key, Kind, Question
from teendo_cli.service.questions import Seed
from teendo_cli.service.views import read_view


def _read_bot(name: object) -> str:
    """Only by name: a question must never make teendo run someone's code."""
    if isinstance(name, str) and name.lower() in teendo.BOTS:
        return name.lower()
    raise teendo.InputError(f"there is no bot {str(name)[:40]!r}: the bots are {', '.join(teendo.BOTS)}")


class BotQuestion(Question):
    bot: Annotated[str, Key(Kind("string", "BOT", _read_bot), f"One of {', '.join(teendo.BOTS)}.")] = "expert"
    seed: Seed = None


def answer_json(fields: Fields) -> Json:
    question, view = BotQuestion.read(fields), read_view(fields)
    if view.phase == teendo.Phase.OVER:
        raise teendo.InputError("the match is over, so there is nothing for a bot to do")
    if len(view.legal) == 1:
        return {"action": str(view.legal[0])}
    return {"action": str(teendo.BOTS[question.bot](view, random.Random(fresh_seed(question.seed))))}
