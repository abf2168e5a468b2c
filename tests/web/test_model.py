"""The board without a browser: model/*.test.mjs, run by Node against a real server."""

import os
import shutil
import subprocess
from pathlib import Path

import playwright
import pytest

NODE = shutil.which("node", path=Path(playwright.__file__).with_name("driver")) or "node"  # Playwright brings one.
FILES = sorted(Path(__file__).with_name("model").glob("*.test.mjs"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name.partition(".")[0])
def test_the_board_in_node(file, client):
    environment = os.environ | {"TEENDO_SERVER": str(client.base_url)}
    done = subprocess.run([NODE, file], env=environment, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
