"""Running searches beside the server: a few at a time, for a limited time, and only while someone waits."""

import asyncio
import json
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

import teendo
from teendo_cli.service.answers import Json
from teendo_cli.service.asks import Reply, reply_to
from teendo_cli.service.keys import Fields
from teendo_cli.terminal import start_thread

MOST_SEARCHES = 3  # The page asks for two at once. Each has tables of its own, so this bounds the memory too.
PATIENCE = 2.0  # Seconds that a request waits for its turn.
HEARTBEAT = 0.25  # Seconds between lines of progress.
PROGRESS_TYPE = "application/x-ndjson"


@dataclass
class Job:
    """How far one request has got."""

    stop: teendo.Stop = field(default_factory=teendo.Stop)
    done: tuple[int, int] | None = None

    def note(self, done: int, total: int) -> None:
        self.done = done, total


class Searches:
    def __init__(self, time_limit: float, **resources: Any) -> None:
        self._time_limit, self._resources = time_limit, resources
        self._turns = asyncio.Semaphore(MOST_SEARCHES)
        self._stops: set[teendo.Stop] = set()

    def close(self) -> None:
        """Stop every search that is running or waiting."""
        for stop in self._stops:
            stop.set()

    def responder(self, name: str, fields: Fields) -> ASGIApp:
        """Return what answers this request, once it has had its turn."""
        job, answer = Job(), Future[Reply]()

        def work() -> None:
            limits = teendo.Limits(None, job.stop, progress=job.note, **self._resources).by_default(self._time_limit)
            answer.set_result(reply_to(name, fields, limits, for_page=True))

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            self._stops.add(job.stop)
            watcher = asyncio.create_task(_stop_when_gone(receive, job.stop))
            try:
                if await self._take_turn():
                    answer.set_running_or_notify_cancel()
                    if not start_thread(work):
                        work()
                    running = asyncio.wrap_future(answer)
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
    streaming = False
    while not (await asyncio.wait([running], timeout=HEARTBEAT))[0]:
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


# The service's replies as HTTP responses.


def json_line(body: Json) -> bytes:
    return json.dumps(body).encode() + b"\n"


def response(reply: Reply, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json_line(reply.body), reply.status, headers, "application/json")


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return response(Reply(status, {"error": message}), headers)
