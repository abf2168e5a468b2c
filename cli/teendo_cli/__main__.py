"""Where the teendo script starts. `python -m teendo_cli` does the same, for when the script is not on PATH."""

import gc
import sys


def start() -> None:
    gc.set_threshold(50_000)  # Loading makes many objects and no garbage.
    try:
        from teendo_cli.main import main
    except KeyboardInterrupt:  # Loading takes long enough for Ctrl-C to land in it.
        sys.exit(130)
    try:
        main(prog_name="teendo")
    finally:
        gc.freeze()  # Or Python goes through them all again on its way out.


if __name__ == "__main__":
    start()
