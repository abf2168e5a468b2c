"""JSON replies, and the status that each kind of failure gets."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from starlette.responses import Response

import teendo
from teendo_cli.service.keys import Json
from teendo_cli.service.questions import error_json


class Reply(NamedTuple):
    status: int
    body: Json

    def response(self, headers: Mapping[str, str] | None = None) -> Response:
        return Response(json_line(self.body), self.status, headers, "application/json")


def json_line(body: Json) -> bytes:
    return json.dumps(body).encode() + b"\n"


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Reply(status, {"error": message}).response(headers)


def reply_from(work: Callable[[], Json]) -> Reply:
    try:
        body = work()
    except teendo.TeendoError as error:
        return Reply(503 if isinstance(error, teendo.SearchStopped) else 400, error_json(error, for_page=True))
    except MemoryError:
        return Reply(503, {"error": "the computer that runs teendo is out of memory"})
    return Reply(503 if "error" in body else 200, body)  # Time ran out after part of the answer was found.
