from typing import Annotated

import click
import pytest
from click.testing import CliRunner

import teendo
from teendo_cli.commands import arguments
from teendo_cli.service.keys import COUNT, SWITCH, Key, Question


class Sample(Question):
    tea_cups: Annotated[int, Key(COUNT, "Cups for each player.", required=True)]
    lumps: Annotated[int, Key(COUNT, "Lumps in a cup.", ("--lumps", "-l"))] = 0
    sugar: Annotated[bool, Key(SWITCH, "Add sugar.")] = False


@click.command()
@arguments.of(Sample)
def command(fields):
    print(vars(Sample.read(fields)))


def test_one_declaration_gives_the_key_the_flag_and_the_help():
    question = Sample.read({"tea_cups": "2", "lumps": 1.0, "other": "passed over"})
    assert (question.tea_cups, question.lumps, question.sugar) == (2, 1, False)
    assert CliRunner().invoke(command, ["--tea-cups", "2", "-l", "1"]).output == f"{vars(question)}\n"
    assert "--tea-cups N Cups for each player." in " ".join(CliRunner().invoke(command, ["--help"]).output.split())


@pytest.mark.parametrize(
    ("fields", "cause"), [({}, "there are no tea_cups"), ({"tea_cups": 1, "sugar": "some"}, "sugar must be true or")]
)
def test_a_refusal_names_the_key(fields, cause):
    with pytest.raises(teendo.InputError, match=cause):
        Sample.read(fields)
