"""The games as data, and their house rules. A new game starts as a row of `_GAMES`."""

import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, fields
from functools import cached_property, partial
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple

from teendo.core.cards import FULL_PACK, SUITS, Hand, Suit
from teendo.core.errors import InputError, quoted, whole_number
from teendo.core.words import joined

Reader = Callable[[str, object], object]
_YES, _NO = dict.fromkeys(["yes", "true", "on", "1"], True), dict.fromkeys(["no", "false", "off", "0"], False)
_SEVENS = Suit.HEARTS, Suit.SPADES
_SEVEN = {word.lower(): s for s in _SEVENS for word in (s, s.word, s.symbol, f"7{s}", f"7{s.symbol}")}
_ORDERS = ("last_quota", "overtricks", "this_quota")


def _one_of(words: Mapping[str, object], choices: tuple[str, ...], meaning: str) -> "Option":
    def read(name: str, value: object) -> object:
        word = _plain(value) if isinstance(value, str) else quoted(value).lower()
        if word not in words:
            raise InputError(f"option {name} must be {joined(choices, 'or')}, not {quoted(value)}")
        return words[word]

    return Option(read, meaning, choices)


def _number(least: int, most: int, *, or_none: bool = False) -> Reader:
    def read(name: str, value: object) -> object:
        if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value):
            value = int(value)
        if or_none and (value is None or (isinstance(value, str) and _plain(value) in ("none", "never", "no", "off"))):
            return None
        return whole_number(value, f"option {name}", least, most)

    return read


def _quotas(name: str, value: object) -> tuple[object, ...]:
    parts = re.split(r"[\s,/]+|(?<=\d)-", value.strip("()[] ")) if isinstance(value, str) else value
    if not isinstance(parts, list | tuple):
        raise InputError(f"option {name} must be one number a seat, such as 5,3,2, not {quoted(value)}")
    return tuple(_number(0, 16)(name, part) for part in parts)


def _plain(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").replace(",", " ").split())


class Option(NamedTuple):
    read: Reader
    meaning: str
    choices: tuple[str, ...] = ()  #: As they are typed, if there are only a few.


_switch = partial(_one_of, _YES | _NO, ("yes", "no"))


OPTIONS = {
    "quotas": Option(_quotas, "the tricks that each seat must take"),
    "keep_in_suit": Option(_number(0, 2), "cards of the returned suit that a puller must keep: 2, 1 or 0", (*"210",)),
    "owing_tricks": _switch("a player who was down may hand over tricks instead of being pulled from"),
    "no_trump_no_deal": _switch("a player with no trump may ask for a new deal"),
    "ten_trick_bonus": _switch("five more points for taking every trick"),
    "sevens_high": _switch("both sevens are the top trumps"),
    "top_seven": _one_of(_SEVEN, ("H", "S"), "with sevens high, the higher seven: H or S"),
    "reverse_deal": _switch("seat 1, not seat 0, deals the next hand"),
    "target": Option(_number(1, 10_000, or_none=True), "the score that ends the match, or none"),
    "rounds": Option(_number(1, 1_000, or_none=True), "end the match when everyone has dealt this often"),
    "full_caught_leads": _switch("a player who goes full caught leads first"),
    "exchange_order": _one_of({one: one for one in _ORDERS}, _ORDERS, f"who exchanges first: {joined(_ORDERS, 'or')}"),
    "must_give": _switch("a player who was up must give a card for every trick up"),
    "kitty_first": _switch("the dealer takes the kitty before discarding"),
    "must_trump": _switch("a player who cannot follow suit must play a trump, if they have one"),
    "winning_tricks": Option(_number(9, 16, or_none=True), "tricks in one hand that win the match, or none"),
    "turn_at_once": _switch("an uncovered card is turned at once, so the second player to the trick sees it"),
}
_ANY_NAME = "|".join(name.replace("_", "[-_, ]+") for name in OPTIONS)
# Quotas have commas too, and so has "no trump, no deal".
_BETWEEN_OPTIONS = re.compile(rf" ?[,;] ?(?![ \d]|no.deal)| and (?!\d)| (?={_ANY_NAME})", re.IGNORECASE)


def split_options(texts: Iterable[str]) -> dict[str, str]:
    """Return the values, by name, in texts like "sevens high, quotas=4, 4, 2". A name alone means yes."""
    pairs = (pair for text in texts for pair in _BETWEEN_OPTIONS.split(" ".join(text.split())) if pair)
    return dict(map(_name_and_value, pairs))


def _name_and_value(pair: str) -> tuple[str, str]:
    name, *value = re.split(r" ?[=:] ?| (?=\d)", pair, maxsplit=1)
    if value:
        return name, value[0]
    name, _, last_word = pair.rpartition(" ")
    return (name, last_word) if _plain(name) in OPTIONS else (pair, "yes")


def format_options(options: Mapping[str, object]) -> str:
    """Return options as `split_options` reads them."""
    return ", ".join(name if value is True else f"{name}={format_value(value)}" for name, value in options.items())


def format_value(value: object) -> str:
    """Return an option's value as it is typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return "none" if value is None else str(value)


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """A game with its options: `Rules("3-2-5", sevens_high=True)`. It may stand wherever a game is named.

    An option's value may also be text, as typed on the command line or in a record.
    """

    game: str
    title: str
    pack: Hand
    tricks: int
    quotas: tuple[int, ...]
    caller: int = 0  #: The seat that names trump.
    call_cards: int = 5  #: How many of their cards the caller has seen by then.
    contracts: tuple[Suit, ...] = SUITS  #: What the caller may name.
    kitty_size: int = 0
    kitty_name: str = "kitty"
    kitty_face_up: bool = False
    may_leave_kitty: bool = False
    piles: int = 0  #: Two-card piles in front of each player.
    deferring: bool = False
    pulling: bool = False
    exchange: bool = False
    full_caught: bool = False
    starting_points: int = 0  #: If there are any, the match ends when a player has lost them all.
    point_a_trick: bool = False  #: Every trick scores, not only those above or below the quota.
    level_plays_on: bool = False  #: Level leaders at the target play on, and do not share the win.
    first_up_wins: bool = False  #: Beating the quota in one hand wins the match.

    # Options, described in `OPTIONS`. Each game allows only those in its `option_names`.
    option_names: tuple[str, ...] = ()
    keep_in_suit: int = 2
    owing_tricks: bool = False
    no_trump_no_deal: bool = False
    ten_trick_bonus: bool = False
    sevens_high: bool = False
    top_seven: Suit = Suit.HEARTS
    reverse_deal: bool = False
    target: int | None = None
    rounds: int | None = None
    full_caught_leads: bool = True
    exchange_order: str = "last_quota"
    must_give: bool = False
    kitty_first: bool = False
    winning_tricks: int | None = None
    turn_at_once: bool = False
    must_trump: bool = False

    def __init__(self, game: "str | Rules" = "3-2-5", /, **options: object) -> None:
        if isinstance(game, Rules):
            options, game = {**game.options, **options}, game.game
        game = _game_named(game)
        values = {**_DEFAULTS, **_GAMES[game], "game": game}
        chosen, allowed = {}, values["option_names"]
        for name, value in options.items():
            if (key := _plain(name)) not in allowed:  # Case, hyphens and spaces in a name do not matter.
                raise InputError(f"{game} has no option {quoted(name)}: its options are {', '.join(allowed)}")
            chosen[key] = OPTIONS[key].read(key, value)
        if chosen.get("rounds") is not None:
            values["target"] = None  # Rounds replace the usual target unless both are asked for.
        self.__dict__.update(values | chosen)
        if len(self.quotas) != (seats := len(values["quotas"])) or sum(self.quotas) != self.tricks:
            raise InputError(f"{game} needs {seats} quotas that add up to {self.tricks}, not {self.quotas}")

    def __hash__(self) -> int:
        return hash(self.game)  # Of all the fields, it would cost more than the caches save.

    @cached_property
    def seats(self) -> int:
        return len(self.quotas)

    @property
    def dealer(self) -> int:
        return self.seats - 1

    @property
    def calls_first(self) -> bool:
        """Whether the call is made on part of the hand, and so before the exchange."""
        return self.exchange and self.call_cards < self.tricks

    @property
    def each_contract_once(self) -> bool:
        """Whether a player names each contract just once in a match."""
        return self.contracts != SUITS

    def quotas_in(self, contract: Suit | None) -> tuple[int, ...]:
        """Return each seat's quota. In misère it is the most that the seat may take."""
        return self.quotas[::-1] if contract == Suit.MISERE else self.quotas

    @property
    def options(self) -> Mapping[str, object]:
        """The options that differ from the game's defaults: `Rules(rules.game, **rules.options) == rules`."""
        usual = _DEFAULTS | _GAMES[self.game] | ({"target": None} if self.rounds else {})
        return {name: getattr(self, name) for name in self.option_names if getattr(self, name) != usual[name]}

    @property
    def heading(self) -> str:
        """The game as a title, with any options that are not the usual ones: "3-2-5 (Teen Do Paanch), sevens_high"."""
        return ", ".join(filter(None, [f"{self.game} ({self.title})", format_options(self.options)]))

    @property
    def roles(self) -> tuple[str, ...]:
        """What to call each seat when the players have no names."""
        names = {0: "First", 1: "Second", self.caller: "Caller", self.dealer: "Dealer"}
        return tuple(names[seat] for seat in range(self.seats))

    def choices(self, option: str) -> tuple[str, ...]:
        """Return an option's values as they are typed, if it has only a few."""
        return OPTIONS[option].choices

    @staticmethod
    def read_options(options: object) -> dict[str, object]:
        """Return options by name, from a mapping or from texts like "sevens high, quotas=4,4,2"."""
        if isinstance(options, str | tuple):
            return dict(split_options((options,) if isinstance(options, str) else options))
        if not isinstance(options, dict):
            raise InputError('options must be an object, such as {"sevens_high": true}')
        return options

    def check_seat(self, seat: object, name: str = "seat") -> int:
        """Return `seat` if this game has it, or say which seats there are."""
        if isinstance(seat, bool) or not isinstance(seat, (int, Integral)) or not 0 <= int(seat) < self.seats:
            valid = ", ".join(map(str, range(self.dealer)))
            raise InputError(f"{name} must be a seat, {valid} or {self.dealer}, not {quoted(seat)}")
        return int(seat)

    def check_rivals(self, rivals: Iterable[int] | None) -> tuple[int, ...]:
        """Return a user's rivals as a checked tuple by seat. None means each seat's next."""
        seats, usual = self.seats, (*range(1, self.seats), 0)
        if rivals is None:
            return usual
        in_order = isinstance(rivals, Iterable) and not isinstance(rivals, str | bytes | Set | Mapping)
        named = list(islice(rivals, seats + 1)) if in_order else []
        if len(named) != seats:
            wanted = f"one seat for each of the {seats} seats, like {usual}"
            raise InputError(f"rivals must name {wanted}, not {quoted(rivals)}")
        checked = tuple(self.check_seat(rival, f"seat {seat}'s rival") for seat, rival in enumerate(named))
        for seat, rival in enumerate(checked):
            if rival == seat:
                raise InputError(f"seat {seat} cannot be its own rival")
        return checked

    def __str__(self) -> str:
        return self.game

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Rules({self.game!r}{options})"


class OfAGame:
    """For whatever has `rules`."""

    @property
    def game(self: Any) -> str:
        return str(self.rules.game)


def quota_mark(tricks: int, quota: int, trump: Suit | None = None) -> str:
    """Return how far up or down tricks leave a player: "=", "+1" or "-1". In misère, fewer tricks are up."""
    return "=" if tricks == quota else f"{(tricks - quota) * (trump.sign if trump else 1):+d}"


def _pack(lowest: int) -> Hand:
    return Hand(card for card in Hand.from_bits(FULL_PACK) if card.rank >= lowest)


_THIRTY = _pack(8) | Hand("7S 7H")
_SIXTEEN_EACH = {"pack": _pack(2), "tricks": 16, "caller": 2, "call_cards": 16, "kitty_size": 4, "exchange": True}
_OF_THE_EXCHANGE = "quotas", "exchange_order", "must_give"
_DEFAULTS = {field.name: field.default for field in fields(Rules)}
_GAMES: dict[str, dict[str, Any]] = {
    "3-2-5": {
        "title": "Teen Do Paanch",
        "pack": _THIRTY,
        "tricks": 10,
        "quotas": (5, 3, 2),
        "deferring": True,
        "pulling": True,
        "point_a_trick": True,
        "target": 30,
        "option_names": (
            *("quotas", "keep_in_suit", "owing_tricks", "no_trump_no_deal", "ten_trick_bonus"),
            *("sevens_high", "top_seven", "reverse_deal", "target", "rounds"),
        ),
    },
    "532": {
        "title": "Sri Lankan 532",
        "pack": _pack(7),
        "tricks": 10,
        "quotas": (5, 3, 2),
        "kitty_size": 2,
        "kitty_name": "sand",
        "kitty_face_up": True,
        "may_leave_kitty": True,
        "kitty_first": True,
        "full_caught": True,
        "starting_points": 20,
        "option_names": ("quotas", "full_caught_leads"),
    },
    "3-5-8": {
        **_SIXTEEN_EACH,
        "title": "Sergeant Major",
        "quotas": (5, 3, 8),
        "winning_tricks": 12,
        "option_names": (*_OF_THE_EXCHANGE, "kitty_first", "winning_tricks", "target", "rounds", "must_trump"),
    },
    "9-5-2": {
        **_SIXTEEN_EACH,
        "title": "Nine Five Two",
        "quotas": (5, 2, 9),
        "kitty_first": True,
        "target": 10,
        "level_plays_on": True,
        "option_names": (*_OF_THE_EXCHANGE, "target"),
    },
    "7-8": {
        "title": "Sath-Aath",
        "pack": _THIRTY,
        "tricks": 15,
        "quotas": (8, 7),
        "piles": 5,
        "sevens_high": True,
        "first_up_wins": True,
        "turn_at_once": True,
        "option_names": ("quotas", "turn_at_once"),
    },
    "polish-3-5-8": {
        **_SIXTEEN_EACH,
        "title": "Polish 3-5-8",
        "quotas": (8, 5, 3),
        "caller": 0,
        "call_cards": 6,
        "contracts": tuple(Suit),
        "kitty_face_up": True,
        "kitty_first": True,
        "exchange_order": "this_quota",
        "rounds": len(Suit),
        "option_names": ("must_trump",),
    },
}
GAMES = tuple(_GAMES)

# "5-3-2" is the 30-card game and "532" the 32-card one, so hyphens cannot be ignored.
_OTHER_NAMES = {
    "3-2-5": ("325", "2-3-5", "235", "5-3-2", "teen-do-paanch", "teen-do-panch"),
    "532": ("sri-lankan-532",),
    "3-5-8": ("358", "8-5-3", "853", "sergeant-major"),
    "9-5-2": ("952", "nine-five-two"),
    "7-8": ("78", "sath-aath", "saat-aath"),
    "polish-3-5-8": ("polish", "polish358", "polish-358"),
}
_NAMES = {name: game for game in GAMES for name in (game, *_OTHER_NAMES[game])}
_PARTINGS = str.maketrans(dict.fromkeys("-_‐‑‒–—−.,/", " "))
_NUMBER_WORDS = {
    "2": ("two", "do", "दो"),
    "3": ("three", "teen", "तीन"),
    "5": ("five", "paanch", "panch", "पांच", "पाँच"),
    "7": ("seven", "saat", "sath", "saath", "सात"),
    "8": ("eight", "aath", "आठ"),
    "9": ("nine",),
}
_DIGIT_OF = {word: digit for digit, words in _NUMBER_WORDS.items() for word in words}
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = (  # As a spreadsheet shows one, perhaps with a time, or as its count of days.
    rf"(\d\d?-\d\d?-\d\d(\d\d)?|\d{{4}}-\d\d?-\d\d?|\d\d?-{_MONTH}(-\d+)?|{_MONTH}-\d+(-\d+)?|[34]\d{{4}}(-0)?)"
    r"([-t]\d\d?:.*)?"
)


def _game_named(name: object) -> str:
    shown = quoted(name)
    text = str(name) if isinstance(name, str) else shown  # JSON and spreadsheets hold 532 as a number.
    words = "".join(str(int(sign)) if sign.isdecimal() else sign for sign in text[:100].lower()).translate(_PARTINGS)
    key, in_digits = "-".join(words.split()), "-".join(_DIGIT_OF.get(word, word) for word in words.split())
    if game := _NAMES.get(key) or _NAMES.get(in_digits):
        return game
    if re.fullmatch(_DATE, key):
        raise InputError(
            f"the game {shown} looks like a date. A spreadsheet makes dates of names like 3-2-5: "
            "write 325, 358, 952 or 78 instead"
        )
    import difflib  # Only a slip needs it, and every start would pay for it.

    near = difflib.get_close_matches(key, _NAMES, n=1)
    hint = f" Did you mean {_NAMES[near[0]]}?" if near else ""
    raise InputError(f"unknown game {shown}: the games are {', '.join(GAMES)}.{hint}")
