"""The text record of a hand or a match. docs/notation.md describes the format, which every later release must read."""
