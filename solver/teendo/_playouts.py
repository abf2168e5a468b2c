"""Python finds the compiled playouts, built from ext/, before this file. import-linter sees only this file."""

raise ImportError("teendo's compiled playouts are not built: run  pip install .  in teendo's folder")
