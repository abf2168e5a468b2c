"""Putting a question to the library, within its limits."""
