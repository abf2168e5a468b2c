"""Choices made from one seat's view.

advise.py takes a view, from the referee or from knowledge/. sampling/ draws deals that fit it, and weighing/ ranks
the choices on them, by playing them out with policy/ or by solving them.
"""
