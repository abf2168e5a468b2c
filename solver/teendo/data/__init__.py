"""Solved deals in bulk. Only the modules imported here may be loaded without numpy and pyarrow."""

from teendo.data.chart import TrumpChart, trump_chart
from teendo.data.loading import Dataset, load_dataset
from teendo.data.writing import write_dataset

__all__ = ["Dataset", "TrumpChart", "load_dataset", "trump_chart", "write_dataset"]
