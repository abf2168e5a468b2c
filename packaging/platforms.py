"""The platforms that get a wheel, and how a Linux x86-64 machine runs the Python of each."""

import os
from pathlib import Path
from typing import NamedTuple

from tools import TOOLS, from_conda, from_debian

PYTHON = "3.11"  # The oldest that a wheel serves. Later ones also crash Debian's wine.


class Platform(NamedTuple):
    tag: str  #: As in the wheel's name.
    conda: str
    zig: str | None  #: Zig's name for it. None where gcc compiles, whose search is a quarter faster.

    def python_folder(self) -> Path:
        return from_conda(f"python-{self.conda}", f"python={PYTHON}", platform=self.conda)

    def python(self) -> tuple[Path, dict[str, str]]:
        """Return a program that runs this platform's Python, and what it needs in its environment."""
        folder = self.python_folder()
        if self.conda == "linux-64":
            return folder / "bin/python", {}
        if self.conda == "win-64":
            from_debian("wine", "wine64")
            # numpy needs the real C runtime, which comes with this Python.
            settings = {"WINEPREFIX": str(TOOLS / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b"}
            return _script(folder / "python", f'exec wine "{folder}/python.exe" "$@"'), settings
        from_debian("qemu-user", "libc6-arm64-cross")
        # Python takes the script for its own program, so the processes that it starts are emulated too.
        line = f'exec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "$0" "{folder}/bin/python{PYTHON}" "$@"'
        return _script(folder / "bin/python-in-qemu", line), {}


def _script(file: Path, line: str) -> Path:
    file.write_text(f"#!/bin/sh\n{line}\n")
    os.chmod(file, 0o755)
    return file


PLATFORMS = {
    "linux": Platform("manylinux_2_17_x86_64", "linux-64", None),
    "arm": Platform("manylinux_2_17_aarch64", "linux-aarch64", "aarch64-linux-gnu.2.17"),
    "windows": Platform("win_amd64", "win-64", "x86_64-windows-gnu"),
}
