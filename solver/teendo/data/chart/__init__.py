"""The trump chart, added up from a data set."""
