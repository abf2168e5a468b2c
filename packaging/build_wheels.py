"""On Linux x86-64, build the wheels that need no compiler to install. docs/development.md describes them.

python packaging/build_wheels.py [linux] [arm] [windows] [--out FOLDER]
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from platforms import PLATFORMS, PYTHON, Platform
from tools import ROOT, clang_flags, extensions, from_conda, from_pypi, run

GCC, GLIBC, ZIG = "12.4", "2.17", "0.14.1"
WHEEL_TOOLS = ("auditwheel==6.4.2", "abi3audit==0.0.22", "build==1.3.0", "wheel==0.45.1")


def build_linux(out: Path, scratch: Path) -> Path:
    """Build as `pip install` does, from the sdist, but with a compiler that links against an old glibc."""
    tools = from_pypi("wheels", *WHEEL_TOOLS)
    gcc = from_conda("gcc", f"gcc_impl_linux-64={GCC}", f"sysroot_linux-64={GLIBC}") / "bin/x86_64-conda-linux-gnu-gcc"
    compiler = {"CC": str(gcc), "LDSHARED": f"{gcc} -shared -s"}
    run(
        tools / "python",
        "-m",
        "build",
        "--outdir",
        scratch,
        ROOT,
        env=os.environ | compiler,
        capture_output=True,
        text=True,
    )
    [wheel] = scratch.glob("*.whl")
    return _tagged(wheel, PLATFORMS["linux"], out)


def build_other(platform: Platform, linux: Path, out: Path, scratch: Path) -> Path:
    """Take the Linux wheel, and replace its two binaries."""
    tools = from_pypi("wheels", *WHEEL_TOOLS)
    scratch.mkdir()
    shutil.unpack_archive(linux, files := scratch / "files", "zip")
    for binary in files.glob("teendo/*.so"):
        binary.unlink()
    for extension in extensions():
        _cross_compile(extension, platform, files / "teendo", scratch)
    run(tools / "wheel", "pack", "--dest-dir", scratch, files, capture_output=True, text=True)
    [wheel] = scratch.glob("*.whl")
    return _tagged(wheel, platform, out)


def _cross_compile(extension: Any, platform: Platform, package: Path, scratch: Path) -> None:
    zig = [from_pypi("zig", f"ziglang=={ZIG}") / "python", "-m", "ziglang", "cc", "-target", platform.zig]
    python, name = platform.python_folder(), extension.name.rpartition(".")[2]
    flags = [*clang_flags(extension), *(f"-D{macro}={value}" for macro, value in extension.define_macros)]
    if platform.conda == "win-64":
        name, flags = f"{name}.pyd", [*flags, "-DMS_WIN64", f"-I{python}/include", f"{python}/libs/python3.lib"]
    else:
        name, flags = f"{name}.abi3.so", [*flags, f"-I{python}/include/python{PYTHON}"]
    run(*zig, "-shared", "-s", *extension.sources, *flags, "-o", scratch / name, cwd=ROOT)
    shutil.move(scratch / name, package)


def _tagged(wheel: Path, platform: Platform, out: Path) -> Path:
    """Name the wheel for its platform, once it is shown to need no more of Python or the system than that says."""
    tools = from_pypi("wheels", *WHEEL_TOOLS)
    run(tools / "wheel", "tags", "--remove", "--platform-tag", platform.tag, wheel, capture_output=True, text=True)
    [wheel] = wheel.parent.glob("*.whl")
    run(tools / "abi3audit", "--strict", wheel)
    if platform.tag.startswith("manylinux"):
        shown = run(tools / "auditwheel", "show", wheel, capture_output=True, text=True).stdout
        if not any(f'"{platform.tag.replace("2_17", older)}"' in shown for older in ("2_17", "2_12", "2_5")):
            sys.exit(f"{wheel.name} needs more than its name says:\n{shown}")
    return Path(shutil.copy(wheel, out))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "platforms", nargs="*", help="by default all; linux is always built, as the others start from it"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="by default dist")
    arguments = parser.parse_args()
    if unknown := set(arguments.platforms) - set(PLATFORMS):
        parser.error(f"the platforms are {', '.join(PLATFORMS)}, not {min(unknown)}")
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        print(linux := build_linux(arguments.out, Path(scratch)), flush=True)
        for name in dict.fromkeys(arguments.platforms or PLATFORMS):
            if name != "linux":
                print(build_other(PLATFORMS[name], linux, arguments.out, Path(scratch, name)), flush=True)


if __name__ == "__main__":
    main()
