"""Choices made from one seat's view, and the bots that make them.

answers.py takes a view, from the referee or from knowledge/. sampling/ draws deals that fit it, and weighing/ solves
them to rank the choices.
"""
