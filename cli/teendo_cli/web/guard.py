"""Keeping other web sites away from the server, and the page away from other sites."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teendo_cli.web.replies import refusal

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
        found = _HOST.fullmatch(host)
        if not found:
            return False
        name = found[1] or found[2]
        try:
            return ipaddress.ip_address(name).is_loopback or self._shared_as is not None
        except ValueError:
            return name in ("localhost", self._shared_as)
