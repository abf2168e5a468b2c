"""Listening on a port, and stopping cleanly."""

import asyncio
import errno
import ipaddress
import socket

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

import teendo
from teendo_cli.web.app import make_app
from teendo_cli.web.searches import Searches

MOST_CONNECTIONS = 200


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, or say in plain words why there is none."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # A host that cannot be encoded is a TypeError.
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = "stop that program, or choose another with --port (0 takes any that is free)"
            raise teendo.InputError(f"port {port} is already in use: {advice}") from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise teendo.InputError(f"cannot listen on {host[:100]!r}, port {port}: {cause}") from None
    # asyncio sets this only on sockets that it made itself. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_private(listener: socket.socket) -> bool:
    """Tell whether only this computer can connect."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def page_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Server(uvicorn.Server):
    def __init__(self, listener: socket.socket, host: str, searches: Searches) -> None:
        app = make_app(searches, shared_as=None if is_private(listener) else host)
        config = uvicorn.Config(
            app,
            log_level="warning",
            lifespan="off",
            http=Connection,
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._searches = searches

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._searches.close()  # Or Ctrl-C would wait for them.
        await super().shutdown(sockets)


# Dropping clients that keep a connection waiting, of which uvicorn notices only the idle ones.

SLOWEST_CLIENT = 10.0  # Seconds.


class Connection(H11Protocol):
    """The clock runs until a request's headers are complete, and while the client leaves a reply unread."""

    _clock: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_clock()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._start_clock()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._clock:
            self._clock.cancel()

    def _start_clock(self) -> None:
        if self._clock:
            self._clock.cancel()
        self._clock = self.loop.call_later(SLOWEST_CLIENT, self._drop_if_waiting)

    def _drop_if_waiting(self) -> None:
        answering = self.cycle is not None and not self.cycle.response_complete
        if self.flow.write_paused or not answering:
            self.transport.abort()
