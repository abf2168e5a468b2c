"""Solved deals in bulk."""

__all__: list[str] = []
