"""Build the board as a folder that any static host can serve. docs/development.md describes it.

python packaging/build_site.py [FOLDER]
"""

import argparse
import gzip
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

import webassembly
from tools import ROOT
from webassembly import SITE

PAGE = ROOT / "cli/teendo_cli/web/static"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' blob:; "
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"
)
HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon-192.png">
    <link rel="stylesheet" href="static/css/banner.css">
    """


def build(site: Path) -> None:
    """Each folder is named for its contents, so a browser can keep it for good and never mixes two versions."""
    static = site / "static"
    shutil.copytree(PAGE, static, ignore=shutil.ignore_patterns("index.html", "package.json"))
    shutil.copytree(SITE / "static", static, dirs_exist_ok=True)
    shutil.copytree(SITE / "top", site, dirs_exist_ok=True)
    facts = webassembly.build(site / "pyodide", static / "teendo.zip")
    runtime = _named_for_contents(site / "pyodide")
    large = [runtime / "pyodide.asm.wasm", runtime / "python_stdlib.zip", static / "teendo.zip"]
    facts |= {"runtime": runtime.name, "bytes": sum(file.stat().st_size for file in large)}
    (static / "js/facts.js").write_text(f"export default {json.dumps(facts)};\n")
    static = _named_for_contents(static)

    page = (PAGE / "index.html").read_text(encoding="utf-8").replace("<title>", f"{HEAD}<title>")
    (site / "index.html").write_text(page.replace('"static/', f'"{static.name}/'), encoding="utf-8")
    (site / "LICENSE.txt").write_text((ROOT / "LICENSE").read_text() + (site / "LICENSE.txt").read_text())
    files = [file.relative_to(site).as_posix() for file in _files(site) if file.name != "offline.js"]
    listed = f"const VERSION = {json.dumps(_digest(site))};\nconst FILES = {json.dumps(files, indent=1)};\n"
    (site / "offline.js").write_text(listed + (site / "offline.js").read_text())


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _digest(folder: Path) -> str:
    parts = (file.relative_to(folder).as_posix().encode() + file.read_bytes() for file in _files(folder))
    return hashlib.sha256(b"".join(parts)).hexdigest()[:10]


def _named_for_contents(folder: Path) -> Path:
    return folder.rename(folder.with_name(f"{folder.name}-{_digest(folder)}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist/site", help="by default dist/site")
    site: Path = parser.parse_args().folder
    if site.exists() and not (site.is_dir() and ((site / "offline.js").exists() or not any(site.iterdir()))):
        sys.exit(f"{site} is there already, and is not an earlier site: name a new or empty folder")
    with tempfile.TemporaryDirectory() as scratch:
        build(fresh := Path(scratch, "site"))
        # Only what an earlier build made is removed: a host's own files, such as CNAME, stay.
        for old in [*site.glob("static-??????????"), *site.glob("pyodide-??????????")]:
            shutil.rmtree(old)
        shutil.copytree(fresh, site, dirs_exist_ok=True)
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in _files(fresh))
    print(f"The site is in {site}. It is {size / 1e6:.1f} MB gzipped.")


if __name__ == "__main__":
    main()
