"""Deals, cards and trumps as people write them."""
