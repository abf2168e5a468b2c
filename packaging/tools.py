"""The tools that the other platforms need, each at a stated version, installed on first use.

They are kept in build/tools, or in the folder that TEENDO_TOOLS names.
"""

import os
import runpy
import shutil
import subprocess
import sys
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(os.environ.get("TEENDO_TOOLS", ROOT / "build/tools")).resolve()


def run(*command: object, **how: Any) -> "subprocess.CompletedProcess[Any]":
    """Run a program, and stop with one line if it fails: it has said why."""
    words = [str(word) for word in command]
    done = subprocess.run(words, **how)
    if done.returncode:
        print(done.stdout or "", done.stderr or "", sep="", end="", file=sys.stderr)
        sys.exit(f"{Path(words[0]).name} ended with status {done.returncode}: {' '.join(words)[:300]}")
    return done


def program(name: str, advice: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on PATH: {advice}")


@contextmanager
def _installing(name: str, *versions: str) -> Iterator[tuple[Path, bool]]:
    """Yield the tool's folder, and whether it has still to be filled. Other versions get another folder."""
    folder = TOOLS / f"{name}-{zlib.crc32(' '.join(versions).encode()):08x}"
    done = folder / ".installed"
    if not done.exists():
        print(f"Installing {', '.join(versions)}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        TOOLS.mkdir(parents=True, exist_ok=True)
    yield folder, not done.exists()
    done.touch()


def from_conda(name: str, *packages: str, platform: str = "linux-64") -> Path:
    with _installing(name, *packages) as (folder, is_missing):
        if is_missing:
            micromamba = program("micromamba", "it installs the compilers from conda-forge, so install it first")
            where = ["--prefix", folder, "--platform", platform, "--override-channels", "--channel", "conda-forge"]
            run(
                micromamba,
                "create",
                "--quiet",
                "--yes",
                *where,
                *packages,
                env=os.environ | {"CONDA_OVERRIDE_GLIBC": "2.28"},
            )
    return folder


def from_pypi(name: str, *packages: str) -> Path:
    """Return the folder of programs of a virtual environment that has the packages."""
    with _installing(name, *packages) as (folder, is_missing):
        if is_missing:
            run(sys.executable, "-m", "venv", folder)
            run(folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", *packages)
    return folder / "bin"


def from_npm(name: str, version: str) -> Path:
    with _installing(name, f"{name}@{version}") as (folder, is_missing):
        if is_missing:
            folder.mkdir()
            run(
                program("npm", "install Node.js"),
                "pack",
                "--silent",
                f"{name}@{version}",
                cwd=folder,
                stdout=subprocess.DEVNULL,
            )
            with tarfile.open(folder / f"{name}-{version}.tgz") as archive:
                archive.extractall(folder, filter="data")
    return folder / "package"


def from_debian(*packages: str) -> None:
    """These go into the system, in the version that its release of Debian has."""
    asked = subprocess.run(["dpkg", "--status", *packages], capture_output=True) if shutil.which("dpkg") else None
    if asked and not asked.returncode:
        return
    if not asked or os.geteuid():
        sys.exit(f"this needs Debian's packages: apt-get install {' '.join(packages)}")
    run("apt-get", "update", "-qq")
    quietly = {"env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, "stdout": subprocess.DEVNULL}
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages, **quietly)


def extensions() -> list[Any]:
    """Return setup.py's extensions, translated to C and with clang's flags. Their paths start at ROOT."""
    try:
        with chdir(ROOT):
            setup = runpy.run_path("setup.py")
            return list(setup["extensions"](setup["CLANG_TUNING"]))
    except ImportError as error:
        sys.exit(f'{error.name} is missing: pip install "cython>=3.1" "setuptools>=77"')


def clang_flags(extension: Any) -> list[str]:
    """Return what compiles an extension's C, apart from Python's own headers."""
    flags = [flag for flag in extension.extra_compile_args if not flag.startswith("-g")]
    return [*flags, "-DNDEBUG", "-fPIC", "-w", *(f"-I{folder}" for folder in extension.include_dirs)]


def copy_packages(folder: Path) -> None:
    """Copy teendo and teendo_cli, without anything that was compiled for this machine."""
    unwanted = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    for package in "solver/teendo", "cli/teendo_cli":
        shutil.copytree(ROOT / package, folder / Path(package).name, ignore=unwanted)
