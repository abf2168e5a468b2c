"""The whole game: the referee, each seat's view, scores and records."""
