"""Choices made from one seat's view.

advise.py takes a view, from the referee or from knowledge/. sampling/ draws deals that fit it, and weighing/ solves
them to rank the choices.
"""
