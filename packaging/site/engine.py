"""The service, as the site's worker calls it: JSON in, JSON out."""

import json
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import teendo
from teendo_cli.service.answers import error_json
from teendo_cli.service.asks import ASKS, Reply, find_ask, reply_to
from teendo_cli.service.keys import Search
from teendo_cli.service.matches import games_json

TABLE_MB = 64  # A phone ends a page that takes a few hundred.
_STANDARD = f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip/"


def answer(name: str, body: str, progress: Callable[[int, int], object]) -> str:
    """Return the status and the body of the reply. The worker raises SIGINT to stop a search."""
    stop = teendo.Stop()
    signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        fields = teendo.read_question(body)
    except teendo.InputError as error:
        return json.dumps(Reply(400, error_json(error, for_page=True)))
    return json.dumps(reply_to(name, fields, teendo.Limits(None, stop, 1, TABLE_MB, progress), for_page=True))


def facts() -> str:
    """For the build: the answers that the page needs before the engine has loaded, and the standard modules in use."""
    for name in dir(teendo):
        with suppress(ModuleNotFoundError):  # There is no numpy here.
            getattr(teendo, name)
    searches = [name for name in ASKS if issubclass(find_ask(name), Search)]
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return json.dumps(
        {
            "games": games_json(),
            "searches": searches,
            "loaded": sorted({file.removeprefix(_STANDARD) for file in files if file.startswith(_STANDARD)}),
        }
    )
