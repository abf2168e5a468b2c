"""The service, as the site's worker calls it: JSON in, JSON out."""

import json
import signal
import sys
from collections.abc import Callable

import teendo
from teendo_cli.service.asks import ASKS, find_ask, reply_from
from teendo_cli.service.fields import fields_from_pairs
from teendo_cli.service.games import games_json
from teendo_cli.service.keys import Json

TABLE_MB = 64  # A phone ends a page that takes a few hundred.
_STANDARD = f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip/"


def answer(name: str, body: str, progress: Callable[[int, int], object]) -> str:
    """Return the status and the body of the reply. The worker raises SIGINT to stop a search."""
    stop = teendo.Stop()
    signal.signal(signal.SIGINT, lambda *_: stop.set())

    def work() -> Json:
        ask, fields = find_ask(name), fields_from_pairs(json.loads(body).items())
        resources = {"threads": 1, "table_mb": TABLE_MB, "stop": stop, "progress": progress}
        return ask.answer(fields, None, **resources) if ask.searches else ask.answer(fields)

    return json.dumps(reply_from(work))


def facts() -> str:
    """For the build: the answers that the page needs before the engine has loaded, and the standard modules in use."""
    for name in set(teendo.__all__) - {"load_dataset"}:
        getattr(teendo, name)
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return json.dumps(
        {
            "games": games_json(),
            "searches": [name for name, ask in ASKS.items() if ask.searches],
            "loaded": sorted({file.removeprefix(_STANDARD) for file in files if file.startswith(_STANDARD)}),
        }
    )
