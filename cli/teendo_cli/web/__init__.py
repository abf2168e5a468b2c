"""The analysis board: a page in static/, and the JSON routes that docs/pipe.md describes."""
