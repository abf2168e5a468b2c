"""teendo play: one person against the bots. All that is shown during a hand comes from that person's view."""
