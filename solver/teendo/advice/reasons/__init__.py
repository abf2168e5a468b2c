"""Why one choice is better than another, in a sentence for the player.

comparison.py has what a reason may go on: the seat's view, and what becomes of its cards in the playouts. Each kind of
reason is one function in play.py or before_play.py. choosing.py takes the first that holds.
"""
