"""Whole hands and matches: the referee, views, scores, records and reviews."""

__all__: list[str] = []
