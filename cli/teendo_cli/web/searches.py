"""Running searches beside the server: a few at a time, for a limited time, and only while someone waits."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

import teendo
from teendo.core.threads import Pool
from teendo_cli.service.asks import Reply, reply_from
from teendo_cli.service.keys import Fields, Json, read_number
from teendo_cli.web.replies import json_line, refusal, response

MOST_SEARCHES = 3  # The page asks for two at once. Each has tables of its own, so this bounds the memory too.
PATIENCE = 2.0  # Seconds that a request waits for its turn.
HEARTBEAT = 0.25  # Seconds between lines of progress.
PROGRESS_TYPE = "application/x-ndjson"


@dataclass
class Job:
    """What one request may spend, and how far it has got."""

    time_limit: float
    stop: teendo.Stop = field(default_factory=teendo.Stop)
    done: tuple[int, int] | None = None

    def note(self, done: int, total: int) -> None:
        self.done = done, total


Search = Callable[..., Json]  #: The `answer` of an `Ask` that searches.


class Searches:
    def __init__(self, time_limit: float, **resources: int) -> None:
        self._time_limit, self._resources = time_limit, resources
        self._pool = Pool(MOST_SEARCHES)  # Now, since a thread may not be had later.
        self._turns = asyncio.Semaphore(max(len(self._pool.threads), 1))
        self._stops: set[teendo.Stop] = set()

    def close(self) -> None:
        """Stop every search that is running or waiting."""
        for stop in self._stops:
            stop.set()

    def responder(self, search: Search, fields: Fields) -> ASGIApp:
        """Return what answers this request, once it has had its turn."""
        asked = read_number(fields.get("time_limit", self._time_limit))
        if type(asked) not in (int, float) or not asked > 0:
            return refusal(400, "time_limit must be a number of seconds above zero")
        job = Job(min(asked, self._time_limit))
        work = partial(search, fields, job.time_limit, stop=job.stop, progress=job.note, **self._resources)

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            self._stops.add(job.stop)
            watcher = asyncio.create_task(_stop_when_gone(receive, job.stop))
            try:
                if await self._take_turn():
                    running = asyncio.wrap_future(self._pool.submit(reply_from, work))
                    running.add_done_callback(lambda _: self._turns.release())
                    await _follow(running, job, scope, receive, send)
                else:
                    message = f"the solver is busy with {MOST_SEARCHES} other questions: ask again in a moment"
                    await refusal(503, message, {"Retry-After": "2"})(scope, receive, send)
            finally:
                job.stop.set()
                watcher.cancel()
                self._stops.discard(job.stop)

        return respond

    async def _take_turn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return await self._turns.acquire()
        return False


async def _stop_when_gone(receive: Receive, stop: teendo.Stop) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stop.set()


async def _follow(running: asyncio.Future[Reply], job: Job, scope: Scope, receive: Receive, send: Send) -> None:
    """Send the reply; before it, if the search is slow and the client asked for them, lines of progress."""
    wants_progress = PROGRESS_TYPE in Headers(scope=scope).get("accept", "")
    started, streaming = time.monotonic(), False
    while not (await asyncio.wait([running], timeout=HEARTBEAT))[0]:
        if time.monotonic() - started > job.time_limit + HEARTBEAT:
            job.stop.set()  # Advice sets its own time limit, which may be longer than ours.
        if not wants_progress:
            continue
        if not streaming:
            headers = [(b"content-type", PROGRESS_TYPE.encode())]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            streaming = True
        await send({"type": "http.response.body", "body": json_line({"progress": job.done}), "more_body": True})
    if streaming:
        await send({"type": "http.response.body", "body": json_line(running.result().body)})
    else:
        await response(running.result())(scope, receive, send)
