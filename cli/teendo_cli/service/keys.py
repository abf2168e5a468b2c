"""How a question declares its keys, and how it is read from them.

Each field of a `Question` is a key: `leader: Annotated[int, Key(SEAT, "Who leads first.")] = 0`.
The command's flag, its help, and the key or column of a batch all follow from that line.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform, get_args

import teendo

Json = dict[str, Any]
#: A question's values by key, not yet checked. A key that was not given is absent.
Fields = Mapping[str, Any]
Progress = Callable[[int, int], object] | None

_SWITCH_WORDS = dict.fromkeys(["yes", "true", "1"], True) | dict.fromkeys(["no", "false", "0"], False)


class Kind(NamedTuple):
    """A sort of value. What its reader lets through, the library checks."""

    json_type: str  #: As JSON Schema names it.
    placeholder: str  #: What a command's help calls it.
    read: Callable[[Any], Any] = lambda value: value
    #: Whether a value is meant for this key. Any other is passed over, as an unknown key would be.
    accepts: Callable[[Any], bool] = lambda value: True
    also: tuple[str, ...] = ()  #: The other JSON types that will do.
    parts: "type[Question] | None" = None  #: The keys of the object, or of each object in the array.


class Key(NamedTuple):
    kind: Kind
    meaning: str
    flags: tuple[str, ...] | None = ()  #: A command's spellings, if not just --name. None if it takes no flag.
    required: bool = False
    repeats: bool = False  #: The flag may be given several times.
    turns_on: str | None = None  #: A switch that comes on whenever this key is given.


def read_number(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}(?:[.,]\d{1,20})?(?:[eE][-+]?\d\d?)?", value):
        value = float(value.replace(",", "."))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _read_switch(value: object) -> bool | None:
    return _SWITCH_WORDS.get(str(value).lower()) if isinstance(value, str | int) else None


SWITCH = Kind("boolean", "", _read_switch)
#: A switch that is passed over if it holds anything else, since an answer puts its result under the same key.
SWITCH_OR_ANSWER = SWITCH._replace(accepts=lambda value: _read_switch(value) is not None)
COUNT = Kind("integer", "N", read_number)
SEED = Kind("integer", "N", read_number)
SEAT = Kind("integer", "SEAT", read_number)
SECONDS = Kind("number", "SECONDS", read_number)
CARDS = Kind("string", "CARDS", teendo.parse_cards, also=("array",))
#: Cards that may have an x or a ? among them, and so go to the library as they were typed.
MARKED_CARDS = Kind("string", "CARDS", also=("array",))
SUIT = Kind("string", "SUIT", teendo.parse_trump)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Question:
    """Each subclass is a frozen dataclass."""

    KEYS: ClassVar[dict[str, Key]] = {}

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)
        cls.KEYS = {field.name: get_args(field.type)[1] for field in fields(cls)}  # type: ignore[arg-type]

    @classmethod
    def read(cls, given: Fields) -> Self:
        """Return the checked question, or raise `InputError`. Keys that it does not use are passed over."""
        values: Json = {}
        for name, key in cls.KEYS.items():
            if name in given and cls.uses(name, given[name]):
                values[name] = key.kind.read(given[name])
                if values[name] is None and key.kind is SWITCH:
                    raise teendo.InputError(f"{name} must be true or false")
            elif key.required:
                there_is = "there are" if name.endswith("s") else "there is"
                raise teendo.InputError(f"{there_is} no {name}: the key or column {name!r} is missing or empty")
        return cls(**values | {switch: True for name in values if (switch := cls.KEYS[name].turns_on) in cls.KEYS})

    @classmethod
    def uses(cls, name: str, value: object) -> bool:
        key = cls.KEYS.get(name)
        return key is not None and key.kind.accepts(value)
