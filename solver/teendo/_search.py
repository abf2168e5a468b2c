"""Python finds the compiled search, built from ext/, before this file. import-linter sees only this file."""

raise ImportError("teendo's compiled search is not built: run  pip install .  in teendo's folder")
