"""The manual's examples run, its figures are the solver's, and its links lead somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import teendo
from known import DEAL
from teendo_cli.main import main

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
# These wait for a person, take minutes, or read a file of the reader's own.
NOT_RUN = re.compile(r"teendo (play|serve|dataset|chart|bench)|--duplicate|sunday\.txt")


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = re.findall(r"^\$ (teendo .*)", "".join(blocks(page, "console")), re.MULTILINE)
    return [line for line in lines if not NOT_RUN.search(line)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def each_page(having):
    return pytest.mark.parametrize("page", list(filter(having, PAGES)), ids=lambda page: page.name)


@pytest.fixture
def _as_a_user(tmp_path, monkeypatch):
    """Work in an empty folder, with this environment's teendo on the path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


@each_page(lambda page: blocks(page, "pycon"))
@pytest.mark.usefixtures("_as_a_user")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, None)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted
    assert not failed


@each_page(commands)
@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for a Unix shell")
@pytest.mark.usefixtures("_as_a_user")
def test_command_examples(page):
    Path("deal.txt").write_text(DEAL)
    for command in commands(page):
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], input=b"", capture_output=True, timeout=120)
        assert done.returncode == 0, f"{command}\n{done.stderr.decode()}"


def test_the_readme_has_the_solvers_trump_table():
    deal = re.search(r'teendo solve "(.*?)"', text_of(README))[1]
    rows = re.findall(r"^\| ([♠♥♦♣]) \| (\d+) \| (\d+) \| (\d+) \|$", text_of(README), re.MULTILINE)
    shown = {symbol: tuple(map(int, tricks)) for symbol, *tricks in rows}
    assert shown == {suit.symbol: result.guaranteed for suit, result in teendo.trump_table(deal).items()}


def test_every_public_name_and_command_is_listed():
    api, listed = text_of(ROOT / "docs/api.md"), text_of(ROOT / "docs/playing.md")
    assert [name for name in teendo.__all__ if f"`{name}`" not in api] == []
    table = listed.partition("| For | Commands |")[2].partition("\n\n")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(main.list_commands(None))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"^```.*?^```", "", text_of(page), flags=re.MULTILINE | re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
