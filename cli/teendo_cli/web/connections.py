"""Dropping clients that keep a connection waiting, of which uvicorn notices only the idle ones."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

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
