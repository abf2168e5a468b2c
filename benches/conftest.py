"""Shared by all benches: the unit D, measured in this run, and the closing table of figures."""

import pytest

import teendo
from yardstick import seconds_per_table

_figures = []


@pytest.fixture(scope="session")
def dds_time():
    """D: DDS's mean seconds for one 3-2-5 table on one thread."""
    seconds = seconds_per_table([teendo.random_deal("3-2-5", 2026, number) for number in range(1000)])
    _figures.insert(0, ("D, DDS's time for a 3-2-5 table", f"{seconds * 1e3:.2f} ms"))
    return seconds


@pytest.fixture
def figures():
    """The closing table's (name, text) rows, for a bench that has no use for D."""
    return _figures


@pytest.fixture
def report(dds_time):
    """`report(name, seconds)` adds a time, also shown in D; `report(name, text)` any other figure."""

    def add(name, figure):
        if not isinstance(figure, str):
            figure = f"{figure / dds_time:.3g} D ({figure * 1e3:.3g} ms)"
        _figures.append((name, figure))

    return add


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    for name, figure in _figures:
        terminalreporter.line(f"{name:<64}{figure}")
