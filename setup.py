"""Compiles ext/ into teendo._search and teendo._playouts. Everything else is in pyproject.toml.

TEENDO_CHECKED=1 builds with bounds checks and the address and undefined-behaviour sanitizers.
TEENDO_CHECKED=threads builds with bounds checks and the thread sanitizer.
"""

import os
import sys
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = {"1": "address,undefined", "threads": "thread"}.get(os.environ.get("TEENDO_CHECKED", ""))
SANITIZERS = [f"-fsanitize={CHECKED}", "-fno-sanitize-recover=all"] if CHECKED else []
# Python's own flags include -fwrapv, which slows the search and hides overflow from the sanitizer.
FLAGS = ["-O1" if CHECKED else "-O3", "-fno-wrapv", "-finline-limit=2000", "-fno-tree-vectorize", "-g1", *SANITIZERS]

search = Extension(
    "teendo._search",
    ["ext/_search.pyx"],
    include_dirs=["ext"],
    depends=sorted(glob("ext/*.*")),
    extra_compile_args=[] if sys.platform == "win32" else FLAGS,
    extra_link_args=SANITIZERS,
)
# No fused multiply-add: it rounds differently, and a seed must give the same advice on every machine.
PLAYOUT_FLAGS = ["-O1" if CHECKED else "-O3", "-fno-wrapv", "-ffp-contract=off", "-g1", *SANITIZERS]
playouts = Extension(
    "teendo._playouts",
    ["ext/playouts/_playouts.pyx"],
    include_dirs=["ext", "ext/playouts"],
    depends=sorted(glob("ext/playouts/*")),
    extra_compile_args=[] if sys.platform == "win32" else PLAYOUT_FLAGS,
    extra_link_args=SANITIZERS,
)
directives = {"language_level": 3, "boundscheck": bool(CHECKED), "wraparound": False, "cdivision": True}

setup(
    ext_modules=cythonize(
        [search, playouts],
        include_path=["ext", "ext/playouts"],
        compiler_directives=directives,
        build_dir="build/checked" if CHECKED else "build/cython",
    ),
    options={"build_ext": {"force": True}},  # Or a checked and a plain build would pass for each other.
)
