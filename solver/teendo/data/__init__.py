"""Solved deals in bulk. chart.py, loading.py and writing.py must load without numpy and pyarrow."""
