"""Where the teendo script starts. `python -m teendo_cli` does the same, for when the script is not on PATH."""

import sys


def start() -> None:
    try:
        from teendo_cli.main import main
    except KeyboardInterrupt:  # Loading takes long enough for Ctrl-C to land in it.
        sys.exit(130)
    main(prog_name="teendo")


if __name__ == "__main__":
    start()
