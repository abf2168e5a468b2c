"""The service's replies as HTTP responses."""

import json
from collections.abc import Mapping

from starlette.responses import Response

from teendo_cli.service.asks import Reply
from teendo_cli.service.keys import Json


def json_line(body: Json) -> bytes:
    return json.dumps(body).encode() + b"\n"


def response(reply: Reply, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json_line(reply.body), reply.status, headers, "application/json")


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return response(Reply(status, {"error": message}), headers)
