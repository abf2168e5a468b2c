"""Weighing the choices. A method names the plans, the deals and an evaluator; adviser.py races them."""
