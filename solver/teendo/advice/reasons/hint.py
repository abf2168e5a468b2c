"""The reason that goes with advice."""

from collections.abc import Sequence

from teendo.advice.choices import Choice
from teendo.advice.reasons.choosing import Rival, find_reason
from teendo.advice.reasons.words import sentence
from teendo.advice.weighing.methods import Method
from teendo.game.actions import in_words

WORTH_SAYING = 0.1  #: The least gap in points, or in the chance of winning the match, that gets a reason.


def why_best(method: Method, ranked: Sequence[Choice]) -> str:
    """Return why the first choice beats the nearest ones that are clearly worse."""
    view, (best, *others) = method.view, ranked
    plan = (best.action, *best.then)
    name = in_words(view.phase, plan)
    if not others:
        return "Your cards all do the same job here." if len(best.equals) > 1 else "There is no other choice."
    worse = [choice for choice in others if not choice.close]
    rivals = [Rival((choice.action, *choice.then), best.points - choice.points) for choice in worse]
    if rivals := [rival for rival in rivals if rival.loss >= WORTH_SAYING]:
        return find_reason(method, plan, rivals, name_the_rival=True).text
    if worse and best.wins_match - (least := min(choice.wins_match for choice in worse)) >= WORTH_SAYING / 5:
        return sentence(f"{name} wins the match in {best.wins_match:.0%} of deals, and the worst choice in {least:.0%}")
    only_some_are_sure = plan in method.sure_plans and len(method.sure_plans) < len(method.plans)
    if only_some_are_sure and best.tricks - method.sure_tricks < WORTH_SAYING and method.sure_tricks > 1:
        return sentence(f"{name} makes sure of {method.sure_tricks} tricks in this hand, however the cards lie")
    return "There is little to choose: nothing is clearly worse by a tenth of a trick."
