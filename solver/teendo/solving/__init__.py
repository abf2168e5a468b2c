"""Exact answers with all cards known."""
