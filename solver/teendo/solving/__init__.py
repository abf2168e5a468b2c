"""Exact answers with all cards known."""

__all__: list[str] = []
