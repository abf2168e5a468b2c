"""One hand, as somebody tells it. Every question starts here.

reading.py makes a `ToldHand` from any form of telling. replay.py puts it to the referee's phases, fillings.py finds the
deals that fit it, and sides.py cuts from those what one seat saw.
"""
