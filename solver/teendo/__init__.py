"""Exact open-hand answers for 3-2-5, 532, 3-5-8, 9-5-2 and 7-8.

Later releases keep these, and only add to them:

- the names in `__all__`, with their parameters and defaults;
- what the manual shows of those classes;
- what a seed deals, and the ability to open every record and data set that an earlier release wrote.

They may change the subpackages, the constructors of what the library only returns (`Result`, `Review`, `Position`
and the like), pickles, the wording of messages, reprs and pictures, and the estimates and choices of advice and bots.

__init__.pyi is the one table of the public names. Each is loaded when it is first used, so a program starts quickly.
"""

import importlib
import re
from pathlib import Path

_TABLE = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: module for module, name in re.findall(r"from (\S+) import \W*(\w+) as", _TABLE)}
__all__ = sorted(name for name in _HOMES if name != "__version__")


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'teendo' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return list(_HOMES)
