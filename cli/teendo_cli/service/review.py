"""The mistakes in a played hand, and what each choice cost with all the cards in view."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import teendo
from teendo_cli.service.answers import Json, pick, range_json, rules_json
from teendo_cli.service.hands import HandQuestion
from teendo_cli.service.keys import SWITCH, Key, Search, text
from teendo_cli.service.matches import standing_json

_SEAT = "Whose choices to judge, by seat or name, and whose a lone hand is; 0 leads first."
_CARDS_ONLY = "Do not solve the trump and the discard with all cards in view, which is slow with 16 tricks."


class Reviewed(NamedTuple):
    told: teendo.ToldHand
    review: teendo.Review | None  #: None if cards are unnamed.
    judgement: teendo.Judgement | None  #: None if only the exact costs were asked for.
    punishments: Mapping[teendo.Verdict, tuple[teendo.Card, ...]]  #: For the cards that lost a sure trick.


class Review(Search, HandQuestion):
    """The mistakes in a played hand."""

    seat: Annotated[Any, HandQuestion.KEYS["seat"]._replace(meaning=_SEAT)] = None
    cards_only: Annotated[bool, Key(SWITCH, _CARDS_ONLY)] = False
    exact_only: Annotated[bool, Key(SWITCH, "Judge only with all the cards in view, which is quicker.")] = False

    def answer(self, limits: teendo.Limits) -> Reviewed:
        told = self.named.hand()
        if told.trump and told.open(limits) is None:
            if self.exact_only:
                raise teendo.InputError("the exact costs need every card named, and some are not")
            return Reviewed(told, None, teendo.judge(told, within=limits), {})

        def half(number: int) -> Callable[[int, int], None]:
            """The exact search is the first part of the bar, and the judging the rest."""
            return lambda done, total: limits.report(50 * number + 50 * done // total, 100)

        progress = None if self.exact_only else half(0)
        review, punishments = teendo.review(told, cards_only=self.cards_only, progress=progress, within=limits), {}
        with suppress(teendo.SearchStopped):
            for verdict in review.cards:
                punishments[verdict] = review.punishment(verdict, within=limits)
        judgement = None if self.exact_only else teendo.judge(review, progress=half(1), within=limits)
        return Reviewed(told, review, judgement, punishments)

    def json(self, found: Reviewed) -> Json:
        told, review, judgement, punishments = found
        fields = rules_json(told.rules) | pick(told, "deal trump leader needs played") | _judgement_json(found)
        fields |= {"hand": told.number} | (pick(told, "hands_with_play") if told.hands_with_play else {})
        if review is None:
            return fields | pick(judgement, "players")
        return {
            **fields,
            **pick(review, "players caught"),
            **range_json(review.start),
            "deal": str(review.position.deal),
            "played": review.position.played,
            "call": review.call and _choice_json(review.call),
            "discard": review.discard and _choice_json(review.discard),
            "cards": [_card_json(verdict, punishments.get(verdict, ())) for verdict in review.cards],
            "explanations": list(map(review.explain, review.cards)),
            "tricks": review.position.won,
            "finished": not review.position.legal,
            "standing": review.standing and standing_json(review.standing),
        }


class Why(Search, HandQuestion):
    """Why a choice is worse than the best, in words and as data."""

    choice: Annotated[Any, Key(text("ACTION"), "A choice of the seat to act.", required=True)] = None

    def answer(self, limits: teendo.Limits) -> teendo.Decision:
        return teendo.why(self.named, self.choice, within=limits)

    def json(self, found: teendo.Decision) -> Json:
        spelled = {"action": found.spell(found.action), "best": found.spell(found.best), "text": why_text(found)}
        return spelled | pick(found, "seat loss margin samples mistake sound why kind habit facts")


def why_text(decision: teendo.Decision) -> str:
    best = decision.say(decision.best)
    if not decision.why:
        return "Nothing is clearly better than that."
    if decision.mistake:
        return f"That would lose {decision.loss:.1f}. Better: {best}." if decision.loss >= 0.05 else f"Better: {best}."
    return f"It is close: {best} may be better by {decision.loss:.1f}."


def _judgement_json(found: Reviewed) -> Json:
    if (judgement := found.judgement) is None:
        return {"mistakes": None, "decisions": None, "notes": []}

    def decision_json(made: teendo.Decision) -> Json:
        cost = found.review and (made.verdict.cost if made.verdict else 0)
        spelled = {"action": made.spell(made.action), "best": made.spell(made.best)}
        return spelled | pick(made, "seat trick loss margin samples") | {"cost": cost}

    def mistake_json(made: teendo.Decision) -> Json:
        words = {"text": judgement.explain(made), **pick(made, "why kind facts"), "habit": made.habit or None}
        punished_by = found.punishments.get(made.verdict, ()) if made.verdict else ()
        return decision_json(made) | words | {"punished_by": punished_by}

    return {
        "mistakes": list(map(mistake_json, judgement.mistakes)),
        "decisions": [decision_json(made) | pick(made, "mistake sound unlucky") for made in judgement.decisions],
        "notes": judgement.notes,
    }


def _card_json(verdict: teendo.Verdict, punished_by: Sequence[teendo.Card]) -> Json:
    facts = pick(verdict, "card trick seat cost threw_away_quota better helped made_safe")
    assert verdict.result is not None
    return facts | range_json(verdict.result) | {"punished_by": punished_by}


def _choice_json(verdict: teendo.Verdict) -> Json:
    """Return the verdict on a trump or a discard."""
    chosen, *better = (action.suit or " ".join(action.cards) for action in (verdict.action, *verdict.better))
    facts = pick(verdict, "seat cost threw_away_quota")
    return {verdict.action.verb: chosen, **facts, "guarantee": verdict.after, "better": better}


def habits_json(players: Sequence[teendo.PlayerHabits]) -> list[Json]:
    figures = "player hands mistakes lost_a_hand habit_times habit_loss"
    return [pick(own, figures) | {"habit": own.habit or None} for own in players]
