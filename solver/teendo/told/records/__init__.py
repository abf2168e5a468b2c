"""The text record of a hand or a match. docs/records.md describes the format, which every later release must read."""
