"""Choices made from one seat's view.

sampler.py draws deals that fit the view, evaluators.py values each plan in them, and race.py ranks the plans.
"""
