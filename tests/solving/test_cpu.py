"""The faster paths are chosen at run time, so a compiler that turned one off would break nothing but the speed."""

import os
import platform
import re
from pathlib import Path

import pytest

from teendo.advice.policy import AVX2
from teendo.solving.engine import PEXT

CPU = Path("/proc/cpuinfo")  # Wine shows it too.


@pytest.mark.skipif(not CPU.exists(), reason="only Linux says what the CPU has")
def test_the_faster_paths_are_on_wherever_the_cpu_has_them():
    cpu = dict(re.findall(r"^(.+?)\s*: (.*)$", CPU.read_text(), re.MULTILINE))
    is_x86 = platform.machine() in ("x86_64", "AMD64") and os.environ.get("TEENDO_PORTABLE") != "1"
    flags = cpu["flags"].split() if is_x86 else []
    is_slow = cpu.get("vendor_id") in ("AuthenticAMD", "HygonGenuine") and int(cpu["cpu family"]) < 25
    assert ("bmi2" in flags and not is_slow, "avx2" in flags) == (PEXT, AVX2)
