"""Deals, how they are written, and the play of their cards."""
