"""The library and the service for Pyodide: the Cython compiled to WebAssembly, and the Python compiled ahead."""

import json
import os
import re
import shutil
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tools import ROOT, clang_flags, copy_packages, extensions, from_conda, from_npm, run

# Pyodide loads only what was built with its own Emscripten and Python.
PYODIDE, EMSCRIPTEN, PYTHON = "0.29.5", "4.0.9", "3.13"
SITE = Path(__file__).with_name("site")
_NOT_IN_A_BROWSER = ("commands", "play", "web", "display.py", "progress.py", "terminal.py", "main.py", "__main__.py")
_NEVER_LOADED = (  # The largest parts of the standard library that teendo has no use for.
    r"(?:_pyrepl|email|http|multiprocessing|unittest|wsgiref|xml|xmlrpc)/|encodings/(?:cp(?!1252|437)|iso|mac|koi)"
    r"|(?:doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib)\.py"
)
_FOUR_BYTES = r"((?:SIZEOF|ALIGNOF)_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)) 8"
_ONLY_NATIVE = (
    r"#define (?:HAVE_GCC_ASM_FOR_\w+|HAVE_GCC_UINT128_T|PY_HAVE_PERF_TRAMPOLINE|WITH_MIMALLOC|WITH_PYMALLOC) 1"
)


def build(runtime: Path, library: Path) -> dict[str, Any]:
    """Fill the folder `runtime` with Pyodide, and write the zip file `library`. Return `facts()` of engine.py."""
    tools = from_conda("emscripten", f"emscripten={EMSCRIPTEN}", f"python={PYTHON}")
    pyodide = from_npm("pyodide", PYODIDE)
    runtime.mkdir()
    for name in "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip":
        shutil.copyfile(pyodide / name, runtime / name)
    shutil.copyfile(pyodide / "pyodide.mjs", runtime / "pyodide.js")  # Not every host knows .mjs.
    lock = json.loads((pyodide / "pyodide-lock.json").read_text())
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))

    with tempfile.TemporaryDirectory() as temporary:
        scratch, packages = Path(temporary), Path(temporary, "packages")
        copy_packages(packages)
        shutil.copyfile(SITE / "engine.py", packages / "engine.py")
        for name in _NOT_IN_A_BROWSER:
            unwanted = packages / "teendo_cli" / name
            shutil.rmtree(unwanted) if unwanted.is_dir() else unwanted.unlink()
        headers = _headers(tools, scratch / "include")
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda extension: _compile(extension, tools, headers, packages), extensions()))
        _compile_ahead(tools, packages, sorted(packages.rglob("*.py")))
        _pack(packages, library)

        run(tools / "bin/node", SITE / "probe.mjs", pyodide, library, scratch / "facts.json")
        facts: dict[str, Any] = json.loads((scratch / "facts.json").read_text())
        # The standard library is source. The part that teendo loads would be compiled at every start.
        shutil.unpack_archive(runtime / "python_stdlib.zip", standard := scratch / "standard")
        _compile_ahead(tools, standard, [standard / name for name in facts.pop("loaded")])
        for source in list(standard.rglob("*.py")):
            if re.match(_NEVER_LOADED, source.relative_to(standard).as_posix()):
                source.unlink()
        _pack(standard, runtime / "python_stdlib.zip")
    return facts


def _headers(tools: Path, folder: Path) -> Path:
    """conda-forge has no Python for WebAssembly, so its x86-64 headers are made to fit 32 bits."""
    shutil.copytree(tools / f"include/python{PYTHON}", folder)
    settings = folder / "pyconfig.h"
    settings.write_text(re.sub(_ONLY_NATIVE, "", re.sub(_FOUR_BYTES, r"\1 4", settings.read_text())))
    return folder


def _compile(extension: Any, tools: Path, headers: Path, packages: Path) -> None:
    name = extension.name.rpartition(".")[2]
    compiled, emcc = headers.parent / f"{name}.o", tools / "bin/emcc"
    how = {"cwd": ROOT, "env": os.environ | {"PATH": f"{tools / 'bin'}{os.pathsep}{os.environ['PATH']}"}}
    run(emcc, "-c", *clang_flags(extension), "-msimd128", f"-I{headers}", *extension.sources, "-o", compiled, **how)
    # Above -O1 the link needs a newer binaryen than conda-forge pairs with this Emscripten.
    linking = ["-O1", "-sSIDE_MODULE=2", "-sWASM_BIGINT", f"-sEXPORTED_FUNCTIONS=_PyInit_{name}"]
    run(emcc, *linking, compiled, "-o", packages / f"teendo/{name}.so", **how)


def _compile_ahead(tools: Path, folder: Path, sources: list[Path]) -> None:
    """Replace the sources by their bytecode. It holds no time and no path, so the same source gives the same site."""
    how = ["-q", "-b", "-s", folder, "--invalidation-mode", "unchecked-hash"]
    run(tools / "bin/python", "-m", "compileall", *how, *sources, env=os.environ | {"PYTHONHASHSEED": "0"})
    for source in sources:
        source.unlink()


def _pack(folder: Path, file: Path) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
