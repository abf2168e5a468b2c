"""Solved deals in bulk. Only shards.py and cluster.py need extras, and they are loaded when a call needs them."""
