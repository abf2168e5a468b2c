"""How the tricks fall over the deals that fit what is known."""

from typing import Annotated, Any

import teendo
from teendo_cli.service.keys import COUNT, SEAT, SECONDS, Json, Key, Progress
from teendo_cli.service.questions import Seed, Where, rules_json
from teendo_cli.service.unnamed import KnownCards, play_of


class SimulateQuestion(KnownCards):
    """With no trump, it asks about each suit."""

    seat: Annotated[int | None, Key(SEAT, "Whose hand it is, if only one is given.")] = None
    where: Where = None
    samples: Annotated[int | None, Key(COUNT, "How many deals to try: more are slower and surer.")] = None
    seed: Seed = None
    time_limit: Annotated[float | None, Key(SECONDS, "Answer with what is known by then.")] = None


def answer(question: SimulateQuestion, progress: Progress = None, **resources: Any) -> "teendo.Simulation":
    memory = question.memory(question.seat)
    asked: Json = {name: getattr(question, name) for name in ("where", "samples", "seed", "time_limit")}
    asked |= {"players": memory.players or None, "progress": progress, **play_of(memory)}
    return teendo.simulate(str(memory), question.trump, **asked, **resources)


def answer_json(simulation: "teendo.Simulation") -> Json:
    return {
        **rules_json(simulation.rules),
        "deal": simulation.deal,
        "conditions": simulation.conditions,
        "quotas": simulation.rules.quotas,
        "to_play": simulation.to_play,
        "outcomes": [
            {
                "trump": outcome.trump,
                "lead": list(outcome.lead),
                "real": _distribution_json(outcome.real),
                "open": outcome.open and _distribution_json(outcome.open),
            }
            for outcome in simulation.outcomes
        ],
        "seed": simulation.seed,
        "exhaustive": simulation.exhaustive,
        "timed_out": simulation.timed_out,
        "notes": simulation.notes,
    }


def _distribution_json(found: "teendo.Distribution") -> Json:
    return {
        "chances": [[round(chance, 6) for chance in own] for own in found.chances],
        **{name: [round(own, 4) for own in getattr(found, name)] for name in ("tricks", "margins", "makes_quota")},
        "samples": found.samples,
    }
