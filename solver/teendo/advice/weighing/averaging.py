"""One advice from several, each for one way in which the unnamed cards can have fallen."""

from collections.abc import Sequence
from functools import reduce
from operator import and_
from statistics import fmean

from teendo.advice.choices import Advice, Choice


def averaged(parts: Sequence[Advice]) -> Advice:
    """A choice is `close` unless it is clearly worse in every part."""
    first, bests = parts[0], [str(part.choices[0]) for part in parts]
    by_name = [{str(choice): choice for choice in part.choices} for part in parts]
    if len(parts) == 1 or any(own.keys() != by_name[0].keys() for own in by_name):
        return first  # Shortlists that differ cannot be averaged.
    choices = [_mean([own[name] for own in by_name]) for name in by_name[0]]
    # A part may rank a sure line or a win first, which the points do not show.
    choices.sort(key=lambda choice: (bests.count(str(choice)) == len(parts), round(choice.points, 9)), reverse=True)
    best = Choice(**{**vars(choices[0]), "close": True})
    differ = any(not own[str(best)].close for own in by_name)
    warning = ["The best choice depends on which those were."] if differ else []

    def why() -> str:
        """A reason that holds in only one part may rest on a card that was made up."""
        reasons = {part.why for part in parts}
        agreed = len(reasons) == 1 and set(bests) == {str(best)}
        return reasons.pop() if agreed else "This does best on average, whichever the unnamed cards were."

    return Advice(
        **{
            **vars(first),
            "choices": (best, *choices[1:]),
            "samples": sum(part.samples for part in parts),
            "exhaustive": False,
            "timed_out": any(part.timed_out for part in parts),
            "unfinished": sum(part.unfinished for part in parts),
            "ready": all(part.ready for part in parts),
            "notes": (*warning, *max((part.notes for part in parts), key=len)),
            "why": why,
        }
    )


def _mean(choices: Sequence[Choice]) -> Choice:
    def mean(name: str) -> float:
        return fmean(getattr(choice, name) for choice in choices)

    def means(name: str) -> tuple[float, ...]:
        return tuple(map(fmean, zip(*(getattr(choice, name) for choice in choices), strict=True)))

    low, high = means("interval")
    return Choice(
        action=choices[0].action,
        then=choices[0].then,
        equals=reduce(and_, (choice.equals for choice in choices)),
        tricks=mean("tricks"),
        interval=(low, high),
        points=mean("points"),
        makes_quota=mean("makes_quota"),
        wins_match=mean("wins_match"),
        tricks_by_seat=means("tricks_by_seat"),
        makes_quota_by_seat=means("makes_quota_by_seat"),
        close=any(choice.close for choice in choices),
        samples=sum(choice.samples for choice in choices),
        safe=lambda: mean("safe"),
        within_reach=lambda: mean("within_reach"),
    )
