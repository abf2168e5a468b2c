"""Choices made from one seat's view, and the bots that make them."""
