"""Weighing the choices on sampled deals. adviser.py leads: it races plans, each rehearsed, solved and judged."""
