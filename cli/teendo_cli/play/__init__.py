"""Matches with bots. In teendo play, all that is shown during a hand comes from the person's own view."""
