"""The library loads its modules by name, and its weights and public names from files."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

datas = collect_data_files("teendo")
hiddenimports = collect_submodules("teendo", lambda name: ".bundling" not in name, on_error="ignore")
