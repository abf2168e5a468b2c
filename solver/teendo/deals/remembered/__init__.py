"""Hands as people remember them: `x` for a small card, and `?` for an unknown card or hand."""
