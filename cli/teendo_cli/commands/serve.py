"""teendo serve: the analysis board, in a browser."""

import math
import sys
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

import click

import teendo
from teendo_cli.commands import arguments
from teendo_cli.service.answers import Json
from teendo_cli.terminal import start_thread


@click.command(short_help="Open the analysis board in your browser.")
@click.option("--port", type=click.IntRange(0, 65_535), default=8325, metavar="N", help="8325 unless given; 0 is any.")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Only this computer unless given.")
@click.option("--open/--no-open", "open_browser", default=None, help="Start a browser: yes, if run from a terminal.")
@click.option("--time-limit", type=float, default=60, metavar="SECONDS", help="For each request: 60 unless given.")
@arguments.resources
def serve(port: int, host: str, open_browser: bool | None, time_limit: float, resources: Json) -> None:
    """Serve the analysis board and its JSON routes, until Ctrl-C.

    Enter a deal by tapping, see each trump and card valued, review a hand, or ask what to call.
    There is no password: with --host, whoever can reach that address can use the solver.

    \b
    Examples:
      teendo serve
      teendo serve --host 0.0.0.0     (for a phone on the same Wi-Fi)
    """
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise teendo.MissingExtraError.naming("web", "teendo serve")
    from teendo_cli.web import server
    from teendo_cli.web.searches import Searches

    if not 0 < time_limit < math.inf:
        raise teendo.InputError(f"--time-limit must be a number of seconds above zero, not {time_limit:g}")
    teendo.Limits(**resources)  # Refuse bad ones now, not on each request.
    if not start_thread(lambda: None):
        raise teendo.TeendoError("teendo serve needs threads, and the system gives none")

    with server.listen(host, port) as listener, suppress(KeyboardInterrupt):
        address = server.page_address(listener)
        print(f"The board is at {address}  (Ctrl-C to stop)", flush=True)
        if not server.is_private(listener):
            print("Others on your network can open it too, at this computer's address and the same port.", flush=True)
        if sys.stdout.isatty() if open_browser is None else open_browser:
            # In a thread, because a text browser does not return until it is closed.
            start_thread(lambda: webbrowser.open(address))
        server.Server(listener, host, Searches(time_limit, **resources)).run([listener])
    click.get_current_context().exit(130)  # Only Ctrl-C gets here. It is the usual way to stop, so nothing is said.
