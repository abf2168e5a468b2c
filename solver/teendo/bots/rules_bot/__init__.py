"""The `rules` bot: a good family player, who counts cards and tricks but never searches.

It is the yardstick for the solver's advice, so it shares no judgement with it.
"""
