"""What `solve` and `batch` are asked, whether by flags, a line of JSON or a row of CSV."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import click
from click.core import ParameterSource

import teendo
from teendo_cli.commands.common.flags import split_options
from teendo_cli.commands.common.inputs import deal_from

SWITCHES = ("cards", "selfish", "spread", "line_of_play")
KEYS = ("id", "deal", "game", "options", "trump", "leader", "played", "discard", "rivals", "seat", "time_limit")
MAX_ID_LENGTH = 1_000

_SWITCH_WORDS = dict.fromkeys(["yes", "true", "1"], True) | dict.fromkeys(["no", "false", "0"], False)
_NOT_PLAIN = dict.fromkeys("“”„‘", 'use " in place of curly quotes') | {"\xa0": "use a plain space, not a no-break one"}

#: A question's parts by key, not yet checked. A part that was not given is absent.
Fields = Mapping[str, Any]


@dataclass(frozen=True)
class Question:
    deal: teendo.Deal
    trump: teendo.Suit | None = None  #: None asks for every trump.
    leader: int = 0
    played: tuple[teendo.Card, ...] = ()
    cards: bool = False  #: Whether to value each legal card.
    time_limit: float | None = None
    discard: tuple[teendo.Card, ...] = ()  #: To be made in place of the best one.
    selfish: bool = False
    rivals: tuple[int, ...] | None = None  #: None is the library's choice.
    spread: bool = False
    line_of_play: bool = False
    seat: int | None = None  #: Whose guarantee the line shows.


def question_from(fields: Fields) -> Question:
    """Return the checked question, or raise `InputError`."""
    if "deal" not in fields:
        raise teendo.InputError("there is no deal: give it under the key or column 'deal'")
    deal = deal_from(fields["deal"], fields.get("game"), options_of(fields))
    trump = teendo.parse_trump(fields["trump"]) if "trump" in fields else None
    leader = deal.rules.check_seat(_number(fields.get("leader", 0)), "leader")
    played = teendo.parse_cards(fields.get("played", ()))
    if played and trump is None:
        raise teendo.InputError("cards have been played, so name the trump too")
    discard = teendo.parse_cards(fields.get("discard", ()))
    if "discard" in fields and not discard:
        raise teendo.InputError("the discard names no cards")
    rivals = _rivals(fields["rivals"], deal.rules) if "rivals" in fields else None
    seat = deal.rules.check_seat(_number(fields["seat"])) if "seat" in fields else None
    return Question(
        deal,
        trump,
        leader,
        played,
        cards="played" in fields or fields.get("cards") is True,
        time_limit=_number(fields.get("time_limit")),
        discard=discard,
        selfish=rivals is not None or fields.get("selfish") is True,
        rivals=rivals,
        spread=fields.get("spread") is True,
        line_of_play=seat is not None or fields.get("line_of_play") is True,
        seat=seat,
    )


def with_typed_flags(text: str, flags: Fields) -> Fields:
    """Return the fields of a deal or a question in JSON, under the flags that the user typed."""
    source = click.get_current_context().get_parameter_source
    typed = {name: value for name, value in flags.items() if source(name) is not ParameterSource.DEFAULT}
    return overlaid(fields_from_text(text), typed)


def given(fields: Fields) -> Fields:
    """Return the fields that say something. Empty text does only as cards: none were dealt, or none played."""
    return {
        key: value for key, value in fields.items() if value is not None and (value != "" or key in ("deal", "played"))
    }


def overlaid(under: Fields, over: Fields) -> Fields:
    """Return both sets of fields, with `over` winning, option by option too."""
    return {**under, **over, "options": options_of(under) | options_of(over)}


def is_used(key: str, value: object) -> bool:
    """Tell whether a field has any effect. A switch that is not true or false is an earlier answer's."""
    return isinstance(value, bool) if key in SWITCHES else key in KEYS


def fields_from_text(text: str) -> Fields:
    """Return the fields of a JSON object, or of a deal on its own."""
    # On its own, the line `"deal": "..."` would pass for a labelled deal, and be answered without its other keys.
    if re.match(r'\s*(?:"\w+"\s*:|\[\s*(?:\{|$))', text):
        raise teendo.InputError("this is part of a longer piece of JSON: write one whole object a line, with no list")
    if not re.match(r'\s*\{\s*(?:["\'“”„‘}]|\w+\s*:|$)', text):
        return {"deal": text}
    try:
        found = json.loads(text)
    except json.JSONDecodeError as error:
        fault = _NOT_PLAIN.get(text[error.pos : error.pos + 1], error.msg)
        raise teendo.InputError(f"this is not valid JSON: {fault} (column {error.colno})") from None
    except (ValueError, RecursionError):
        raise teendo.InputError("this JSON is nested too deeply, or holds too long a number") from None
    return fields_from_pairs((key.strip().lower(), value) for key, value in found.items())


def fields_from_pairs(pairs: Iterable[tuple[str, object]]) -> Fields:
    """Return the fields under a JSON object's keys or a row's columns. A switch may be a word, as in a cell."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise teendo.InputError(f"two keys or columns are named {key[:60]!r}, and they disagree")
        fields[key] = value
    for key in fields.keys() & SWITCHES:
        if isinstance(word := fields[key], str | int):
            fields[key] = _SWITCH_WORDS.get(str(word).lower(), word)
    _check_id(fields.get("id"))
    return given(fields)


def _check_id(value: object) -> None:
    """Refuse an id that could not be written back as JSON."""
    try:
        if len(json.dumps(value, allow_nan=False, ensure_ascii=False)) <= MAX_ID_LENGTH:
            return
    except (ValueError, RecursionError):
        pass
    raise teendo.InputError(f"id must be plain JSON of at most {MAX_ID_LENGTH:,} characters")


def options_of(fields: Fields) -> dict[str, object]:
    options = fields.get("options", {})
    if isinstance(options, str):  # A cell of CSV.
        return dict(split_options(options.replace(";", " ").split()))
    if not isinstance(options, dict):
        raise teendo.InputError('options must be an object, such as {"sevens_high": true}')
    return options


def _rivals(rivals: object, rules: teendo.Rules) -> tuple[int, ...]:
    seats = re.findall(r"[^\s,;()\[\]]+", rivals) if isinstance(rivals, str) else rivals
    if not isinstance(seats, list) or len(seats) != rules.seats:
        example = ",".join(str((seat + 1) % rules.seats) for seat in range(rules.seats))
        raise teendo.InputError(f"rivals must name one seat for each of the {rules.seats} seats, such as {example}")
    checked = tuple(rules.check_seat(_number(seat), "a rival") for seat in seats)
    # The library judges the rest. With no cards that takes no time, and a slip is caught before a long search.
    return teendo.solve_selfish(teendo.Deal(rules, (teendo.Hand(),) * rules.seats), "S", rivals=checked).rivals


def _number(value: Any) -> Any:
    """Return a number that came as text, as every cell of CSV does. The library refuses whatever else it is."""
    if isinstance(value, str) and re.fullmatch(r"\d{1,9}(?:[.,]\d{1,20})?(?:[eE][-+]?\d\d?)?", value):
        value = float(value.replace(",", "."))
    return int(value) if isinstance(value, float) and value.is_integer() else value
