"""Which address does what, and reading a request's JSON."""

import asyncio
import ipaddress
import mimetypes
import re
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import teendo
from teendo_cli.service.asks import ASKS, Reply, find_ask, reply_to, schema_json
from teendo_cli.service.keys import Fields, Search
from teendo_cli.service.matches import games_json
from teendo_cli.web.searches import Searches, refusal, response

STATIC = Path(__file__).with_name("static")
LARGEST_BODY = 256_000  # Bytes: a record of several hundred hands.
QUICK_SECONDS = 2.0  # For a question that needs no search, and so holds up the server.
SLOWEST_BODY = 10.0  # Seconds.
# The registry of Windows may give others, which browsers refuse.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(searches: Searches, *, shared_as: str | None = None) -> ASGIApp:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    handlers = {HTTPException: _refuse, teendo.InputError: _refuse, 500: _apologise}
    return Guard(Starlette(routes=addresses(searches), exception_handlers=handlers), shared_as)


def addresses(searches: Searches) -> list[Route | Mount]:
    def route(name: str) -> Route:
        async def endpoint(request: Request) -> ASGIApp:
            fields = await _read_fields(request)
            if issubclass(find_ask(name), Search):
                return searches.responder(name, fields)
            return response(reply_to(name, fields, teendo.Limits(QUICK_SECONDS), for_page=True))

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    return [
        Route("/", lambda request: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/api/games", lambda request: response(Reply(200, games_json()))),
        Route("/api/schema", lambda request: response(Reply(200, schema_json()))),
        *map(route, ASKS),
    ]


async def _read_fields(request: Request) -> Fields:
    try:
        text = (await _read_body(request)).decode("utf-8-sig") or "{}"
    except UnicodeError:
        raise HTTPException(400, "the body is not UTF-8") from None
    if not text.lstrip().startswith("{"):
        raise HTTPException(400, 'the body must be a JSON object, such as {"deal": "KS QH / AS QS / AH KH"}')
    return teendo.read_question(text)


async def _read_body(request: Request) -> bytearray:
    too_large = HTTPException(413, f"the request is too large: the limit is {LARGEST_BODY:,} bytes")
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(SLOWEST_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_BODY:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        message = f"the request did not arrive within {SLOWEST_BODY:g} s"
        raise HTTPException(408, message, {"Connection": "close"}) from None
    return body


async def _refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return refusal(400, str(error))
    plainer = {404: "there is nothing at this address", 405: f"this address does not take {request.method}"}
    return refusal(error.status_code, plainer.get(error.status_code, error.detail), error.headers)


async def _apologise(request: Request, error: Exception) -> Response:
    return refusal(500, "teendo has a fault: the terminal that runs teendo serve shows where")


# Keeping other web sites away from the server, and the page away from other sites.

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # So that an upgrade never mixes old and new scripts.
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")


class Guard:
    """Refuses foreign Host and Origin headers, and adds `HEADERS` to every reply.

    `shared_as` is the --host of a server that other computers can reach.
    """

    def __init__(self, app: ASGIApp, shared_as: str | None) -> None:
        self._app, self._shared_as = app, shared_as and shared_as.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        headers, app = Headers(scope=scope), self._app
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            app = refusal(403, "the Host header does not name this server: use the address that teendo serve printed")
        elif headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            app = refusal(403, "the Origin header names another site, and only this server's own page may ask")
        await app(scope, receive, send_with_headers)

    def _is_ours(self, host: str) -> bool:
        """A stranger can point their own name at this computer, but not a bare address."""
        if not (found := _HOST.fullmatch(host)):
            return False
        name = found[1] or found[2]
        try:
            return ipaddress.ip_address(name).is_loopback or self._shared_as is not None
        except ValueError:
            return name in ("localhost", self._shared_as)
