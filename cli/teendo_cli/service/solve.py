"""One deal with all cards face up: the guarantees first, then whatever else was asked for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import teendo
from teendo.solving.limits import Limits
from teendo.solving.selfish import read_rivals
from teendo_cli.service.discard import may_go_full_caught
from teendo_cli.service.keys import SEAT, SWITCH_OR_ANSWER, Fields, Key, Kind, Progress, read_number
from teendo_cli.service.questions import PLAYERS, DealQuestion, GameQuestion, TimeLimit


def _read_seats(seats: Any) -> Any:
    listed = re.findall(r"[^\s,;()\[\]]+", seats) if isinstance(seats, str) else seats
    return tuple(map(read_number, listed)) if isinstance(listed, list) else listed


def _are_names(names: object) -> bool:
    """A batch's rows may have a "players" of their own, such as a count, which has always been passed over."""
    listed = names.split(",") if isinstance(names, str) else names
    return isinstance(names, tuple) or (
        isinstance(listed, list) and len(listed) > 1 and all(isinstance(name, str) for name in listed)
    )


_PLAYERS = PLAYERS._replace(kind=PLAYERS.kind._replace(accepts=_are_names))
_SEATS = Kind("array", "SEATS", _read_seats, also=("string",))
_ID = Kind("string", "ID", also=("number", "boolean", "array", "object"))
_RIVALS = Key(_SEATS, "For the selfish result, whom each seat would hurt: 1,2,0 unless given.", turns_on="selfish")
_LINE = Key(SWITCH_OR_ANSWER, "Show the play behind the guarantee or selfish result.", ("--line-of-play", "--line"))


class SolveQuestion(DealQuestion):
    """With no trump, it asks about each suit."""

    id: Annotated[object, Key(_ID, "Anything. A batch repeats it in the answer.", flags=None)] = None
    players: Annotated[tuple[str, ...] | None, _PLAYERS] = None
    cards: Annotated[bool, Key(SWITCH_OR_ANSWER, "Also value each legal card, if there is a trump.")] = False
    selfish: Annotated[bool, Key(SWITCH_OR_ANSWER, "Also give the result when all play only for themselves.")] = False
    rivals: Annotated[tuple[int, ...] | None, _RIVALS] = None
    spread: Annotated[bool, Key(SWITCH_OR_ANSWER, "Also give the selfish result for every choice of rivals.")] = False
    line_of_play: Annotated[bool, _LINE] = False
    seat: Annotated[int | None, Key(SEAT, "The play behind this seat's guarantee.", turns_on="line_of_play")] = None
    time_limit: TimeLimit = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_seats(self.rules, vars(self))


def _check_seats(rules: teendo.Rules, values: Fields) -> None:
    """Catch a slip before a long search, not after it."""
    read_rivals(values.get("rivals"), rules)
    for name in ("leader", "seat"):
        if values.get(name) is not None:
            rules.check_seat(values[name], name)


def check_defaults(defaults: Fields) -> None:
    """Refuse the values for a batch of questions if no game could take them."""
    values = {name: SolveQuestion.KEYS[name].kind.read(value) for name, value in defaults.items()}
    faults = []
    for game in teendo.GAMES:
        try:
            return _check_seats(GameQuestion.read({"game": game, **defaults}).rules, values)
        except teendo.InputError as error:
            faults.append(error)
    raise faults[0]


@dataclass(frozen=True)
class Answer:
    """The guarantees, and whichever of the rest were asked for."""

    question: SolveQuestion
    results: Mapping[teendo.Suit, teendo.Result]  #: For the trump that was named, or else for each suit.
    best_trump: teendo.Suit | None = None  #: If none was named.
    cards: teendo.CardValues | None = None
    after_discard: teendo.Deal | None = None  #: If a trump was named and a discard made.
    full_caught: teendo.FullCaught | None = None
    selfish: Mapping[teendo.Suit, teendo.SelfishResult] = field(default_factory=dict)
    selfish_cards: teendo.SelfishCardValues | None = None
    spread: Mapping[teendo.Suit, teendo.SelfishSpread] = field(default_factory=dict)
    line: teendo.Line | None = None  #: For the trump that was named, or else the best.
    stopped: teendo.SearchStopped | None = None  #: Why the rest is missing, if only the guarantees were in reach.

    @property
    def deal(self) -> teendo.Deal:
        """The deal that the played cards come from."""
        return self.after_discard or self.question.deal

    @property
    def rivals(self) -> tuple[int, ...] | None:
        """Those of the selfish results, if there are any."""
        return next((result.rivals for result in self.selfish.values()), None)


def answer(question: SolveQuestion, progress: Progress = None, **resources: Any) -> Answer:
    """The question's time limit covers all the searches."""
    limits: Any = {"within": Limits(question.time_limit, **resources)}
    deal, trump, play = question.deal, question.trump, {"leader": question.leader, "played": question.played, **limits}
    found = _guarantees(question, progress, limits)
    try:
        if deal.kitty and may_go_full_caught(deal) and not question.played:
            found = replace(found, full_caught=teendo.full_caught(deal, **limits))
        deal, suits = found.deal, list(found.results)
        if question.selfish and question.cards and trump is not None:
            cards = teendo.selfish_card_values(deal, trump, rivals=question.rivals, **play)
            found = replace(found, selfish={trump: cards.now}, selfish_cards=cards)
        elif question.selfish:
            selfish = {suit: teendo.solve_selfish(deal, suit, rivals=question.rivals, **play) for suit in suits}
            found = replace(found, selfish=selfish)
        if question.spread:
            found = replace(found, spread={suit: teendo.selfish_spread(deal, suit, **play) for suit in suits})
        if question.line_of_play:
            rivals = found.rivals if question.seat is None else None
            line = teendo.line_of_play(deal, found.best_trump or suits[0], seat=question.seat, rivals=rivals, **play)
            found = replace(found, line=line)
    except teendo.SearchStopped as stopped:
        return replace(found, stopped=stopped)
    return found


def _guarantees(question: SolveQuestion, progress: Progress, limits: Fields) -> Answer:
    deal, trump, discard = question.deal, question.trump, None
    start = {"leader": question.leader, **limits}
    if trump is None:
        if question.discard:
            raise teendo.InputError("a discard is given, so name the trump too")
        table = teendo.trump_table(deal, progress=progress, **start)
        return Answer(question, table, best_trump=table.best)
    if question.discard or (deal.kitty and not question.played):
        discard = teendo.best_discard(deal, trump, discard=question.discard or None, progress=progress, **start)
        deal = discard.deal
    cards = teendo.card_values(deal, trump, played=question.played, **start) if question.cards else None
    result = teendo.solve(deal, trump, played=question.played, **start) if cards is None else cards.now
    if discard is None:
        return Answer(question, {trump: result}, cards=cards)
    return Answer(question, {trump: replace(result, discard=discard.cards)}, cards=cards, after_discard=deal)
