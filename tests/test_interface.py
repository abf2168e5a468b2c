import ast
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import teendo
from known import DEAL
from surface import shown, surface


def facts(subjects):
    return {(subject, word) for subject, words in subjects for word in ("", *words)}


@pytest.fixture(scope="module")
def offered():
    return surface()


@pytest.fixture(scope="module")
def promised():
    lines = Path(__file__).with_name("interface.txt").read_text(encoding="utf-8").splitlines()
    parts = (line.partition(":") for line in lines if line and not line.startswith("#"))
    return facts((subject, words.split()) for subject, _, words in parts)


def test_every_promise_is_kept(offered, promised):
    offered = facts(offered.items())
    assert not promised - offered, "users may rely on these: put them back"


def test_the_promises_are_what_the_manual_shows(offered, promised):
    assert facts(shown(offered).items()) == promised, "run: python tests/surface.py > tests/interface.txt"


def test_the_manual_has_every_public_name(offered):
    assert not {f"teendo.{name}" for name in teendo.__all__} - {name.removesuffix("()") for name in shown(offered)}


def test_type_checkers_see_the_names_that_programs_get():
    nodes = ast.walk(ast.parse(Path(teendo.__file__).with_suffix(".pyi").read_text(encoding="utf-8")))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("teendo")]
    homes = {alias.name: node.module for node in imports for alias in node.names}
    assert sorted(homes) == dir(teendo)
    for name, module in homes.items():
        assert getattr(teendo, name) is getattr(sys.modules[module], name)


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'advize'"):
        _ = teendo.advize


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_solving_a_deal_loads_only_what_it_needs(flags):
    script = "import sys, teendo_cli.main as m; m.main(standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script, "solve", DEAL, *flags], capture_output=True, check=True)
    later = {"teendo.game", "teendo.advice", "teendo.data", "teendo.pictures", "numpy"}
    assert all(map(find_spec, later))
    assert not later & set(done.stderr.decode().split())
