"""Compiles ext/ into teendo._search and teendo._playouts. Everything else is in pyproject.toml.

TEENDO_CHECKED=1 builds with bounds checks and the address and undefined-behaviour sanitizers.
TEENDO_CHECKED=threads builds with bounds checks and the thread sanitizer.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = {"1": "address,undefined", "threads": "thread"}.get(os.environ.get("TEENDO_CHECKED", ""))
SANITIZERS = [f"-fsanitize={CHECKED}", "-fno-sanitize-recover=all"] if CHECKED else []
# Python's own flags include -fwrapv, which slows the search and hides overflow from the sanitizer.
FLAGS = ["-O1" if CHECKED else "-O3", "-fno-wrapv", "-g1", *SANITIZERS]
OWN_FLAGS = {
    "ext/_search.pyx": ["-fno-tree-vectorize"],
    # No fused multiply-add: it rounds differently, and a seed must give the same advice on every machine.
    "ext/playouts/_playouts.pyx": ["-ffp-contract=off"],
}
# The search is written as many small functions, and is a tenth to a third slower unless they are all inlined.
GCC_TUNING = [
    "-finline-limit=2000",
    "--param=inline-unit-growth=1000",
    "--param=large-function-growth=1000",
    "--param=large-unit-insns=1000000",
]
CLANG_TUNING = [
    "-fno-slp-vectorize",
    "-mllvm -inlinehint-threshold=6000",
    "-mllvm -locally-hot-callsite-threshold=6000",
    "-mllvm -x86-cmov-converter=false",  # It would put back branches that the CPU cannot predict.
]
INCLUDED = ["ext", "ext/playouts"]
# One binary for Python 3.11 and every later one. Python without the GIL has no such interface.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


def is_accepted(flags):
    """Tell whether the compiler knows these flags. Some are internal, and may go in a later version."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    command = [*compiler, *flags.split(), "-Werror", "-S", "-x", "c", "-", "-o", "-"]
    try:
        return subprocess.run(command, input=b"int x;", capture_output=True).returncode == 0
    except OSError:  # setuptools will say what is missing.
        return False


def extensions(tuning=None):
    """Translate the Cython to C, and return the two extensions. packaging/ compiles these for other platforms."""
    if tuning is None:
        tuning = [] if CHECKED or sys.platform == "win32" else filter(is_accepted, GCC_TUNING + CLANG_TUNING)
    tuned = {"ext/_search.pyx": " ".join(tuning).split()}
    listed = [
        Extension(
            f"teendo.{os.path.basename(source).removesuffix('.pyx')}",
            [source],
            include_dirs=INCLUDED,
            depends=sorted(glob("ext/**/*.*", recursive=True)),
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
            py_limited_api=STABLE_ABI,
            extra_compile_args=[] if sys.platform == "win32" else FLAGS + own_flags + tuned.get(source, []),
            extra_link_args=SANITIZERS,
        )
        for source, own_flags in OWN_FLAGS.items()
    ]
    directives = {"language_level": 3, "boundscheck": bool(CHECKED), "wraparound": False, "cdivision": True}
    directives["freethreading_compatible"] = True
    folder = "build/checked" if CHECKED else "build/cython"
    return cythonize(listed, include_path=INCLUDED, compiler_directives=directives, build_dir=folder)


if __name__ == "__main__":
    setup(
        ext_modules=extensions(),
        options={
            "build_ext": {"force": True},  # Or a checked and a plain build would pass for each other.
            "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
        },
    )
