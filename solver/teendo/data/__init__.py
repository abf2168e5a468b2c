"""Solved deals in bulk. chart/trump_chart.py, loading.py and writing.py must load without numpy and pyarrow."""
