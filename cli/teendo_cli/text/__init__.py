"""Answers in tables and sentences, and writing them to a terminal or a pipe."""
