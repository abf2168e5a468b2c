"""Building one of this folder's .pyx files against ext/."""

import importlib
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

ROOT = Path(__file__).resolve().parent.parent


def compiled(name):
    """Return the module. It is for this machine alone."""
    folders, build = [str(ROOT / name) for name in ("ext", "ext/playouts", "benches")], str(ROOT / "build/benches")
    source = Extension(name, [str(ROOT / f"benches/{name}.pyx")], include_dirs=folders)
    source.extra_compile_args = ["-O3", "-march=native", "-fno-wrapv", "-fno-math-errno", "-finline-limit=2000"]
    source.extra_compile_args += ["-ffinite-math-only", "-fno-signed-zeros"]
    directives = {"language_level": 3, "cdivision": True, "boundscheck": False, "wraparound": False}
    modules = cythonize([source], include_path=folders, build_dir=build, compiler_directives=directives, quiet=True)
    setup(ext_modules=modules, script_args=["-q", "build_ext", "--force", "--build-lib", build, "--build-temp", build])
    sys.path.append(build)
    importlib.invalidate_caches()
    return importlib.import_module(name)
