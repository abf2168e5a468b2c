"""Compiles ext/ into teendo._search. Everything else is in pyproject.toml."""

from setuptools import setup

setup()
