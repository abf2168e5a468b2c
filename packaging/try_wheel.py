"""Install a wheel with its platform's own pip, and run the library's and the commands' tests on it.

    python packaging/try_wheel.py WHEEL [PYTEST ARGUMENTS]

A Windows wheel runs under wine, and an Arm wheel under qemu.
"""

import os
import sys
import tempfile
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

from platforms import PLATFORMS, PYTHON, Platform
from tools import ROOT, TOOLS, run

TESTS = ["core", "deals", "solving", "game", "advice", "bots", "review", "rendering", "cli"]
TESTS += ["data/chart", "data/test_stored.py", "data/test_writing.py", "web/test_routes.py", "web/test_server.py"]
# wine loses the empty messages that wake a pool of processes, so these tests of duplicate play would hang there.
NOT_IN_WINE = "not (keeps_the_whole_deals or any_number_of_cores or fails_in_a_worker or each_worker_starts)"
NEEDED = [
    "pytest==8.4.2",
    "hypothesis==6.140.3",
    "pexpect==4.9.0",
    "jsonschema==4.25.1",
    "rpds-py==0.18.0",  # For jsonschema. Later ones need a library that Debian's wine lacks.
    "pyarrow==20.0.0",
    "starlette==1.11.2",
    "uvicorn==0.58.0",
    "httpx==0.29.0",
    "playwright==1.62.0",  # Only for tests/web/conftest.py to import: no browser is started.
    "colorama==0.4.6",
]


def try_wheel(wheel: Path, platform: Platform, arguments: list[str]) -> int:
    python, settings = platform.python()
    # This machine's pip fetches what is needed, as an emulated one may not reach the network.
    downloads = TOOLS / f"downloads-{platform.conda}"
    tags = [platform.tag.replace("2_17", glibc) for glibc in ("2_17", "2_27", "2_28")]
    tags += [platform.tag.replace("_2_17", older) for older in ("2014", "1")]
    where = ["--only-binary", ":all:", "--python-version", PYTHON, *(f"--platform={tag}" for tag in tags)]
    run(sys.executable, "-m", "pip", "download", "--quiet", "--dest", downloads, *where, wheel, *NEEDED)
    (downloads / wheel.name).unlink()

    clean = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))}
    environment = clean | settings | {"PYTHONUNBUFFERED": "1"}
    with tempfile.TemporaryDirectory() as elsewhere:

        def there(*words: object) -> int:
            """Under wine, Python starts only if all three streams are pipes."""
            command = [str(word) for word in (python, *words)]
            with Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, cwd=elsewhere, env=environment) as process:
                assert process.stdout is not None
                while chunk := os.read(process.stdout.fileno(), 1 << 16):
                    sys.stdout.buffer.write(chunk)
                    sys.stdout.flush()
            return process.returncode

        install = ["-m", "pip", "install", "--quiet", "--isolated", "--no-index", "--no-warn-script-location"]
        install += ["--root-user-action=ignore", "--find-links", downloads.as_uri()]
        named = any(not word.startswith("-") and Path(word.partition("::")[0]).exists() for word in arguments)
        tests = [] if named else [ROOT / "tests" / part for part in TESTS]
        arguments = [str(Path.cwd() / word) if Path(word.partition("::")[0]).exists() else word for word in arguments]
        arguments = ["-k", NOT_IN_WINE, *arguments] if platform.tag.startswith("win") else arguments
        return (
            there("-m", "ensurepip")
            or there(*install, "--force-reinstall", "--no-deps", wheel)
            or there(*install, wheel, *NEEDED)
            or there("-m", "pytest", "-p", "no:cacheprovider", "-c", ROOT / "pyproject.toml", *tests, *arguments)
        )


def main() -> None:
    wheel = Path(sys.argv[1] if sys.argv[1:] else "").resolve()
    platform = next((each for each in PLATFORMS.values() if wheel.name.endswith(f"{each.tag}.whl")), None)
    if platform is None or not wheel.is_file():
        sys.exit(f"name a wheel that build_wheels.py made.\n{__doc__}")
    sys.exit(try_wheel(wheel, platform, sys.argv[2:]))


if __name__ == "__main__":
    main()
