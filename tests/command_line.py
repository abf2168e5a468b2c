"""Running teendo in this process, or as a real one where pipes and signals matter."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

import teendo
from teendo_cli.main import main
from teendo_cli.service.asks import find_ask

on_unix = pytest.mark.skipif(os.name != "posix", reason="needs Unix's signals, terminals or limits")


def run(*arguments, input=None, **runner):
    return CliRunner(**runner).invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@contextmanager
def started(*arguments, stdout=subprocess.PIPE):
    """Yield the process, buffered as it is for users, and end it if the test has not."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "teendo_cli", *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.PIPE, env=environment, encoding="utf-8"
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(name, **fields):
    """Return the answer that the pipe or a route would give, or raise its error."""
    return json.loads(json.dumps(find_ask(name).read(fields).reply(teendo.Limits())))
