"""Where the teendo script starts. `python -m teendo_cli` does the same, for when the script is not on PATH."""

import gc
import sys
from _thread import interrupt_main
from threading import Timer


def _press_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finalizer."""
    if lost.exc_type is KeyboardInterrupt:
        return Timer(0.01, interrupt_main).start()
    sys.__unraisablehook__(lost)


def start() -> None:
    gc.set_threshold(50_000)  # Loading makes many objects and no garbage.
    sys.unraisablehook = _press_again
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
