"""How a question declares its keys, and how it is read from them.

Each field of a `Keys` class is a key: `leader: Annotated[int, Key(SEAT, "Who leads first.")] = 0`.
The command's flag, its help, the key or column of a batch and the schema all follow from that line.
"""

import random
import re
from collections.abc import Callable, Mapping
from dataclasses import FrozenInstanceError, dataclass, field, fields
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, Self, dataclass_transform, get_args

import teendo
from teendo_cli.service.answers import Json

#: A question's values by key, not yet checked. A key that was not given is absent.
Fields = Mapping[str, Any]

_SWITCH_WORDS = dict.fromkeys(["yes", "true", "1"], True) | dict.fromkeys(["no", "false", "0"], False)


class Kind(NamedTuple):
    """A sort of value. What its reader lets through, the library checks."""

    json_types: tuple[str, ...]  #: As JSON Schema names them, the usual one first.
    placeholder: str  #: What a command's help calls it.
    read: Callable[[Any], Any] = lambda value: value
    parts: "type[Keys] | None" = None  #: The keys of the object, or of each object in the array.


class Key(NamedTuple):
    kind: Kind
    meaning: str
    flags: tuple[str, ...] | None = ()  #: A command's spellings, if not just --name. None if it takes no flag.
    required: bool = False
    repeats: bool = False  #: The flag may be given several times.
    rare: bool = False  #: The help lists it last.


def read_number(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}(?:[.,]\d{1,20})?(?:[eE][-+]?\d\d?)?", value):
        value = float(value.replace(",", "."))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def read_switch(value: object) -> bool | None:
    return _SWITCH_WORDS.get(str(value).lower()) if isinstance(value, str | int) else None


def text(placeholder: str) -> Kind:
    return Kind(("string",), placeholder)


SWITCH = Kind(("boolean",), "", read_switch)
COUNT = Kind(("integer",), "N", read_number)
SEED = Kind(("integer",), "SEED", read_number)
SEAT = Kind(("integer",), "SEAT", read_number)
SECONDS = Kind(("number",), "SECONDS", read_number)
CARDS = Kind(("string", "array"), "CARDS")

_RULE = Kind(("object", "string"), "NAME[=VALUE]", teendo.Rules.read_options)
_OPTIONS = Key(_RULE, "A house rule, such as sevens-high or quotas=4,4,2.", ("--option", "-o"), repeats=True)
_NAMES = Kind(("array", "string"), "NAMES")
_CONDITIONS = "Conditions on seats' cards: '2: 6+ S, AH; 0: 4-3-2-1 or no C'."

Players = Annotated[Any, Key(_NAMES, "The players in seat order: Asha,Bala,Chitra.")]
Where = Annotated[Any, Key(Kind(("array", "string"), "CONDITIONS"), _CONDITIONS, repeats=True)]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Keys:
    """Each subclass is a frozen dataclass. They share these methods, as generating each one's would slow the start."""

    KEYS: ClassVar[dict[str, Key]] = {}
    ONE_OF: ClassVar[tuple[str, ...]] = ()  #: If there are any, one of these keys is needed.

    def __init_subclass__(cls) -> None:
        dataclass(init=False, kw_only=True, eq=False, repr=False)(cls)
        cls.KEYS = {field.name: get_args(field.type)[1] for field in fields(cls)}  # type: ignore[arg-type]

    def __init__(self, **values: Any) -> None:
        for key in fields(self):  # type: ignore[arg-type]
            vars(self)[key.name] = key.default_factory() if callable(key.default_factory) else key.default
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)

    @classmethod
    def read(cls, given: Fields) -> Self:
        """Return the keys with their values read, or raise `InputError`. Any others are passed over."""
        values: Json = {}
        for name, key in cls.KEYS.items():
            if given.get(name) is not None:
                values[name] = key.kind.read(given[name])
                if values[name] is None:
                    raise teendo.InputError(f"{name} must be true or false")
            elif key.required:
                raise missing(name)
        if cls.ONE_OF and not given.keys() & cls.ONE_OF:
            raise missing(cls.ONE_OF[0])
        return cls(**values)


def missing(name: str) -> teendo.InputError:
    there_is = "there are" if name.endswith("s") else "there is"
    return teendo.InputError(f"{there_is} no {name}: the key or column {name!r} is missing or empty")


def overlaid(under: Fields, over: Fields) -> Json:
    """Return both sets of fields, with `over` winning, option by option too."""
    options = [teendo.Rules.read_options(given.get("options", {})) for given in (under, over)]
    return {**under, **over, "options": options[0] | options[1]}


class Question(Keys):
    """The first line of a subclass's docstring describes it in the schema."""

    game: Annotated[str | None, Key(text("GAME"), f"One of {', '.join(teendo.GAMES)}.", ("--game", "-g"))] = None
    options: Annotated[dict[str, object], _OPTIONS] = field(default_factory=dict)

    @property
    def rules(self) -> teendo.Rules:
        """The rules, where there are no cards to tell the game."""
        return teendo.Rules("3-2-5" if self.game is None else self.game, **self.options)

    def reply(self, limits: teendo.Limits) -> Json:
        """Return the answer's JSON. `limits` are what the front end allows, which a question cannot raise."""
        raise NotImplementedError


class Search(Question):
    """A question that may take long. A command shows what is `found`, and `json` is its other form."""

    time_limit: Annotated[float | None, Key(SECONDS, "Stop searching after this long.", rare=True)] = None

    def answer(self, limits: teendo.Limits) -> Any:
        raise NotImplementedError

    def json(self, found: Any) -> Json:
        raise NotImplementedError

    def found(self, limits: teendo.Limits) -> Any:
        """Return the `answer`. The limits bound the reading of the question too."""
        limits = teendo.Limits(self.time_limit, within=limits)
        with limits.heeded():
            return self.answer(limits)

    def reply(self, limits: teendo.Limits) -> Json:
        return self.json(self.found(limits))


class Seeded(Question):
    seed: Annotated[int | None, Key(SEED, "The same seed gives the same result.")] = None

    @cached_property
    def chosen_seed(self) -> int:
        """The seed, or else a new one that is short enough to type."""
        if self.seed is not None and (type(self.seed) is not int or self.seed < 0):
            raise teendo.InputError(f"seed must be a whole number, not {str(self.seed)[:40]!r}")
        return random.SystemRandom().randrange(10**9) if self.seed is None else self.seed
