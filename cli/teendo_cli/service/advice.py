"""The questions about cards that cannot be seen: what to do, what to call, and how the tricks fall."""

import random
from functools import cached_property
from typing import Annotated, Any

import teendo
from teendo_cli.service.answers import Json, pick, plain, rules_json
from teendo_cli.service.hands import TELLINGS, HandQuestion
from teendo_cli.service.keys import CARDS, COUNT, SWITCH, Key, Kind, Search, Seeded, Where, text

AnyAdvice = teendo.Advice | teendo.TrumpAdvice
_METHOD = "playouts, which is real play, or open: each deal solved with its cards open."
_CONSIDER = "A discard or gift to value besides the shortlist."


class _Sampled(Search, Seeded, HandQuestion):
    samples: Annotated[int | None, Key(COUNT, "How many deals to try: more are slower and surer.", rare=True)] = None

    def _effort(self, limits: teendo.Limits) -> Json:
        """With neither a time limit nor samples, the library chooses a time to suit the hand."""
        return {"samples": self.samples, "seed": self.seed, "within": limits}


class _Ranking(_Sampled):
    method: Annotated[str, Key(text("METHOD"), _METHOD, rare=True)] = "playouts"

    def json(self, found: AnyAdvice) -> Json:
        choices = found.choices
        figures = "tricks interval points price makes_quota wins_match tricks_by_seat makes_quota_by_seat"
        return {
            **rules_json(found.rules),
            **pick(found, "seat phase method ready best" + " defer" * isinstance(found, teendo.TrumpAdvice)),
            **pick(found, "clear why samples seed exhaustive timed_out unfinished"),
            "choices": [pick(one, f"action then equals {figures} safe within_reach close samples") for one in choices],
            "notes": [found.CAUTION, *found.notes],
        }


class Advise(_Ranking):
    """One player's choices, ranked."""

    where: Where = None
    consider: Annotated[Any, Key(Kind(("array", "string"), "CARDS"), _CONSIDER, repeats=True, rare=True)] = ()

    def answer(self, limits: teendo.Limits) -> teendo.Advice:
        effort = self._effort(limits)
        return teendo.advise(self.named, consider=self.consider, where=self.where, method=self.method, **effort)


class Trump(_Ranking):
    """What to call."""

    ONE_OF = ("cards", *TELLINGS)
    cards: Annotated[Any, Key(CARDS, "The cards that the caller has seen.", flags=None)] = None

    @cached_property
    def told(self) -> teendo.ToldHand:
        return self._tell() if self.cards is None else self._tell(hand=self.cards)

    def answer(self, limits: teendo.Limits) -> teendo.TrumpAdvice:
        return teendo.advise_trump(self.told, method=self.method, **self._effort(limits))


class Simulate(_Sampled):
    """How the tricks fall if only some cards are known.

    With no trump, it asks about each suit.
    """

    ONE_OF = ()
    where: Where = None
    even: Annotated[bool, Key(SWITCH, "Read nothing into the call: take all deals as equally likely.")] = False

    def answer(self, limits: teendo.Limits) -> "teendo.Simulation":
        return teendo.simulate(self.told, where=self.where, even=self.even, **self._effort(limits))

    def json(self, found: "teendo.Simulation") -> Json:
        def outcome(one: teendo.Outcome) -> Json:
            spreads = {"real": one.real, "open": one.open}.items()
            return {**plain(one), **{name: plain(own) | pick(own, "chances", 6) for name, own in spreads if own}}

        return {
            **rules_json(found.rules),
            **pick(found, "deal conditions to_play seed exhaustive timed_out notes"),
            "quotas": found.rules.quotas_in(self.told.trump),
            "outcomes": list(map(outcome, found.outcomes)),
        }


class Claiming(Search, HandQuestion):
    """Whether a seat takes all the rest, however the unseen cards lie."""

    def answer(self, limits: teendo.Limits) -> "teendo.Claim":
        return teendo.claim(self.named, within=limits)

    def json(self, found: "teendo.Claim") -> Json:
        layout = {"layout": found.layout and str(found.layout), "text": str(found)}
        return rules_json(found.view.rules) | pick(found.view, "seat") | pick(found, "holds line is_a_guess") | layout


def read_bot(name: object, others: str = "") -> str:
    """Only by name: a question must never make teendo run someone's code."""
    if isinstance(name, str) and name.lower() in teendo.BOTS:
        return name.lower()
    raise teendo.InputError(f"there is no bot {str(name)[:40]!r}: the bots are {', '.join(teendo.BOTS)}{others}")


class BotMove(Search, Seeded, HandQuestion):
    """A bot's move."""

    bot: Annotated[str, Key(Kind(("string",), "BOT", read_bot), f"One of {', '.join(teendo.BOTS)}.")] = "expert"

    def answer(self, limits: teendo.Limits) -> teendo.Action | str:
        """The limits bound only the reading. A bot counts deals and not time, so that a match can be repeated."""
        view, rng = self.told.view(), random.Random(self.chosen_seed)
        if view.phase == teendo.Phase.OVER:
            raise teendo.InputError("the match is over, so there is nothing for a bot to do")
        has_no_choice = len(view.legal) == 1 or view.phase == teendo.Phase.PULL
        return view.legal[0] if has_no_choice else teendo.BOTS[self.bot](view, rng)

    def json(self, found: teendo.Action | str) -> Json:
        return {"action": str(found)}
