"""The public interface as it is now. `python tests/surface.py` prints it in the form of interface.txt."""

import dataclasses
import inspect
import re
import tempfile
from collections import defaultdict
from enum import Enum
from pathlib import Path
from typing import get_args

import click

import teendo
from command_line import ask, json_lines, run
from known import DEAL
from teendo_cli.commands import batch
from teendo_cli.main import main
from teendo_cli.service.asks import ASKS, find_ask
from teendo_cli.service.matches import games_json
from teendo_cli.web import app
from teendo_cli.web.searches import Searches

HEADING = """\
# What the manual shows, and teendo promises to keep. tests/test_interface.py holds the code to it.
# Add lines, and words to lines. To change or remove one that has been released needs a step in CHANGELOG.md.
"""
MADE_BY_USERS = {"Action", "Card", "Deal", "Debt", "Event", "GameState", "Hand", "Pile", "Rules", "Stop", "View"}
OPERATORS = {"__getitem__", "__iter__", "__len__", "__contains__", "__or__", "__and__", "__sub__", "__le__", "__lt__"}

SAND = "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."
SURE_OF_ALL = "9.T9.987.T987 AKQJT87.AKQ.. .J87.AKQJT.QJ ...AK"
ENDING = "KS QH / AS QS / AH KH"
PLAYED = "AH 9H 7H TH JH 8H"
FIVE = "AS KS 7S AH 9C"
RECORD = f"hand 1\ntricks: 6 3 1\nhand 2\ndeal: {DEAL}\nsettled\ntrump: C\nplayed: {PLAYED}"
SCORES = ["score", "-o", "owing-tricks", "--players", "A,B,C", "6,3,1", "3,6,1; C owes 1"]

#: Between them, they bring out every key.
ASKED = [
    ["solve", ENDING, "--selfish", "--spread", "--line"],
    ["solve", ENDING, "--trump", "S", "--selfish", "--spread", "--seat", "1"],
    ["solve", SURE_OF_ALL],
    ["solve", SAND, "--trump", "C"],
    ["discard", SURE_OF_ALL, "--discard", "9S 9H"],
    ["discard", SAND, "--trump", "C", "--discard", "9S 8C"],
    ["deal"],
    ["rules"],
    SCORES,
    ["match", "--seed", "1", "--max-hands", "2", "-o", "owing-tricks"],
    ["match", "--duplicate", "--seed", "1", "--deals", "2", "--bots", "random"],
    ["review", DEAL, "--trump", "C", "--played", PLAYED],
    ["review", SAND, "--trump", "C", "--discard", "9S 8C", "--exact-only"],
    ["trump", FIVE, "--samples", "4"],
    ["advise", "AKJ87.J9..QJ8", "--trump", "C", "--played", "AH", "--samples", "4"],
    ["solve", "...x ...x .A..", "--trump", "S"],
    ["simulate", "AKJ87.J9..QJ8 ? ?", "--trump", "S", "--samples", "4"],
    ["bench", "--game", "3-2-5", "--deals", "1"],
]


def surface():
    """Return each subject with its words, whether or not they are promised."""
    return {**dict(library()), **dict(commands()), **answers(), **dict(columns())}


def shown(subjects):
    """Return as much of them as the manual names."""
    root = Path(__file__).parents[1]
    manual = " ".join(page.read_text(encoding="utf-8") for page in [root / "README.md", *root.glob("docs/*.md")])
    named = {*re.findall(r"\w+", manual), *re.findall(r"[\w-]+", manual)}

    def is_shown(word):
        return (
            word.startswith(("(", "__", "is-", "*"))
            or word.partition("=")[0] in named
            or word.partition("=")[2] in named
        )

    def last_word(subject):
        return re.findall(r"\w+", subject)[-1]

    return {name: list(filter(is_shown, words)) for name, words in subjects.items() if last_word(name) in named}


def library():
    yield "games", list(teendo.GAMES)
    yield "bots", list(teendo.BOTS)
    for game in teendo.GAMES:
        yield f"options of {game}", [f"{name}={value}" for name, (value, _) in teendo.describe_options(game).items()]
    for name in teendo.__all__:
        thing = getattr(teendo, name)
        if inspect.isfunction(thing):
            yield f"teendo.{name}()", parameters(thing)
        elif inspect.isclass(thing):
            yield from members(f"teendo.{name}", thing)
        else:
            yield f"teendo.{name}", []


def members(subject, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("teendo")]
    found = {name: getattr(kind, name, None) for base in ours for name in vars(base)}
    names = {name for name in found if name[0] != "_" or (name in OPERATORS and found[name])}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind) if field.name[0] != "_"}
    if issubclass(kind, Enum):
        names = (names - set(kind.__members__)) | {f"{one.name}={one.value}" for one in kind}
    if kind is teendo.Ranking:
        names |= set(vars(teendo.Position.start(DEAL, "S").ranking))
    if issubclass(kind, BaseException):
        names |= set(vars(kind("")))
    bases = [f"is-{base.__name__}" for base in kind.__mro__[1:] if is_promised_base(base)]
    yield subject, [*bases, *sorted(names)]
    if kind.__name__ in MADE_BY_USERS:
        yield f"{subject}()", parameters(kind)
    for name in sorted(names):
        if name[0] != "_" and callable(found.get(name)):
            yield f"{subject}.{name}()", parameters(found[name])


def is_promised_base(base):
    return base.__name__ in {
        *teendo.__all__,
        "Mapping",
        "str",
        "tuple",
        "ValueError",
        "ImportError",
        "KeyboardInterrupt",
    }


def parameters(function):
    """Return the positional parameters as one word, since their order counts, and then each keyword."""
    listed = [one for one in inspect.signature(function).parameters.values() if not re.match("_|self$", one.name)]
    words = {one: str(one.replace(annotation=one.empty)).replace(" ", "") for one in listed}
    positional = [words.pop(one) for one in listed if one.kind <= one.POSITIONAL_OR_KEYWORD]
    keywords = [word for one, word in words.items() if one.kind != one.VAR_KEYWORD or not get_args(one.annotation)]
    unpacked = (get_args(one.annotation) for one in words if one.kind == one.VAR_KEYWORD)
    more = [f"{name}=None" for kinds in unpacked for kind in kinds for name in kind.__annotations__]
    return [f"({','.join(positional)})", *keywords, *more]


def commands():
    for name in main.list_commands(None):
        flags = [flag for flag in main.get_command(None, name).params if isinstance(flag, click.Option)]
        yield f"teendo {name}", [word for flag in flags for word in (*flag.opts, *flag.secondary_opts)]
    for route in app.addresses(Searches(1)):
        if route.path.startswith("/api"):
            yield f"route {route.path}", sorted(route.methods)


def columns():
    yield "keys of a question", ["id", *find_ask("solve").KEYS]
    for name in ASKS:
        yield f"keys of the ask {name}", list(find_ask(name).KEYS)
    yield "CSV of batch", list(batch.COLUMNS)


def answers():
    keys = defaultdict(dict)

    def note(subject, value):
        if isinstance(value, list | tuple):
            for item in value:
                note(f"{subject}[]", item)
        elif isinstance(value, dict):
            for key, item in value.items():
                if re.fullmatch("[2-9TJQKAx]?[SHDC]", key):
                    note(f"{subject}.*", item)
                else:
                    keys[subject.replace("|.", " ").replace("|", "")][key] = None
                    note(f"{subject}.{key}", None if key in ("options", "rules") else item)

    for source, answer in sample_answers():
        note(f"JSON of {source}|", answer)
    return {subject: list(found) for subject, found in keys.items()}


def sample_answers():
    with tempfile.TemporaryDirectory() as folder:
        for arguments in [*ASKED, ["dataset", "--deals", "1", "--out", folder]]:
            [answer] = json_lines(run(*arguments, "--json"))
            yield arguments[0] + " --duplicate" * ("--duplicate" in arguments), answer
    long = teendo.random_deal("3-5-8", 1)
    lines = f'{{"id": 1, "deal": "{ENDING}", "trump": "S"}}\n{{"deal": "{long}", "time_limit": 1e-9}}'
    for answer in json_lines(run("batch", input=lines)):
        yield "batch", answer
    yield "/api/games", games_json()
    yield "/api/deal", ask("deal")
    yield "/api/position", ask("position", **{"deal": SAND})
    yield "/api/position", ask("position", **{"deal": DEAL, "trump": "S"})
    yield "/api/rules", ask("rules")
    yield "/api/record", ask("record", **{"record": RECORD})
    yield "/api/view", ask("view", **{"steps": [f"hand {FIVE}"]})
    yield "/api/solve", ask("solve", **{"deal": DEAL, "trump": "S"})
    yield "/api/discard", ask("discard", **{"deal": SAND, "trump": "C"})
    yield "/api/review", ask("review", **{"record": RECORD, "cards_only": True})
    yield "/api/trump", ask("trump", **{"cards": FIVE, "samples": 4})
    yield "/api/bot", ask("bot", **{"bot": "quick", "hand": FIVE})
    yield (
        "/api/referee",
        ask("referee", **{"record": f"seed: 1\n{RECORD.partition('hand 2')[0]}", "action": "deal"}),
    )
    yield "/api/referee", ask("referee", **{"record": RECORD})


if __name__ == "__main__":
    print(HEADING)
    for subject, words in shown(surface()).items():
        print(" ".join([f"{subject}:", *words]))
