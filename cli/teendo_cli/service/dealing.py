"""The questions that deal cards: deals to order, and puzzles with the attempts at them."""

import datetime
from typing import Annotated, Any, NamedTuple

import teendo
from teendo_cli.service.answers import Json, deal_json, pick
from teendo_cli.service.keys import CARDS, COUNT, Key, Search, Seeded, Where, text

_TRUMP = "The trump that the conditions are judged under: the caller's best unless given."
_DATE = "The puzzle of this day, as 2027-01-31. Today's if there is no seed."
_TRIED = "Your cards in turn, without the forced ones. The defence answers each."


class Dealing(Seeded):
    """A random deal."""

    where: Where = None
    trump: Annotated[Any, Key(text("SUIT"), _TRUMP, ("--trump", "-t"))] = None
    tricks: Annotated[int | None, Key(COUNT, "Deal an ending with so many cards a seat.")] = None

    def deal(self, number: int = 0, **limits: Any) -> teendo.Deal:
        order = {"where": self.where, "trump": self.trump, "tricks": self.tricks}
        return teendo.random_deal(self.rules, self.chosen_seed, number, **order, **limits)

    def json(self, deal: teendo.Deal) -> Json:
        return deal_json(deal) | ({} if self.trump is None else {"trump": teendo.parse_trump(self.trump)})

    def reply(self, limits: teendo.Limits) -> Json:
        return self.json(self.deal(within=limits))


class Attempt(NamedTuple):
    puzzle: teendo.Puzzle
    position: teendo.Position  #: After the cards that were tried.
    slip: int | None

    @property
    def outcome(self) -> str | None:
        is_made = self.position.won[self.puzzle.seat] >= self.puzzle.need
        return "solved" if is_made else None if self.slip is None else "failed"


class Puzzling(Search, Seeded):
    """A puzzle: make the quota against any defence, with every card in view."""

    date: Annotated[Any, Key(text("DATE"), _DATE)] = None
    tried: Annotated[Any, Key(CARDS, _TRIED, ("--try",))] = ()

    def answer(self, limits: teendo.Limits) -> Attempt:
        puzzle = teendo.puzzle(self.rules, self._seed(), within=limits)
        return Attempt(puzzle, *puzzle.after(self.tried, within=limits))

    def _seed(self) -> int:
        if self.seed is not None:
            if self.date is not None:
                raise teendo.InputError("give a seed or a date, not both")
            return self.chosen_seed
        try:
            day = datetime.date.today() if self.date is None else datetime.date.fromisoformat(self.date)
        except (TypeError, ValueError):
            raise teendo.InputError(f"a date is written as 2027-01-31, not {str(self.date)[:40]!r}") from None
        return day.year * 10_000 + day.month * 100 + day.day

    def json(self, found: Attempt) -> Json:
        puzzle, start = found.puzzle, found.puzzle.position
        return {
            **deal_json(start.deal),
            **{"trump": start.trump, "leader": start.leaders[0], "played": " ".join(start.played)},
            **pick(puzzle, "seat need answer seed grade tricks_left only_moves solution"),
            **{"outcome": found.outcome, "line": found.position.played, "slip": found.slip},
        }
