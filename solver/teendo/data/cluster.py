"""Shards as Dask tasks. Each file comes back as its task's result, so the workers need no disk."""

# mypy: allow-untyped-calls

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from concurrent.futures import Future as Pending
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any

from distributed import Client, Future, KilledWorker, Security
from distributed.comm.addressing import get_address_host_port
from distributed.comm.core import CommClosedError

from teendo.core.errors import InputError, TeendoError, quoted
from teendo.core.threads import start_thread
from teendo.data.run import Report, Run, Solved
from teendo.solving.limits import Limits
from teendo.version import __version__

CONNECT_SECONDS = 10.0
NO_WORKER_SECONDS = 120.0
SHARDS_A_THREAD = 2  # In flight: one being solved, and one to start on while the first travels.
POLL_SECONDS = 0.05

#: A worker's address, the version of its teendo if it has one, and the shard's file if that was the right one.
Answer = tuple[str, str | None, bytes]


@contextmanager
def connected(scheduler: object) -> Iterator[Client]:
    """Yield a client, and close it afterwards unless it is the caller's own."""
    if isinstance(scheduler, Client):
        if scheduler.asynchronous or scheduler.status != "running":
            raise InputError("the Dask client must be open, and not an asynchronous one")
        yield scheduler
        return
    address = _address(scheduler)
    if address.startswith("tls://") and not Security().get_connection_args("client")["ssl_context"]:
        raise InputError("a tls:// scheduler needs certificates: set distributed.comm.tls in Dask's configuration")
    if not start_thread(lambda: None):
        raise TeendoError("a run on a cluster needs threads, and the system gives none")
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        advice = "check the address, and that it is running"
        raise TeendoError(f"cannot reach a Dask scheduler at {quoted(address, 80)}: {advice}") from error
    except Exception as error:  # Such as a failed handshake. Dask has no class for these.
        raise TeendoError(f"cannot use the Dask scheduler at {quoted(address, 80)}: {error}") from error
    with closing(client):
        yield client


def _address(scheduler: object) -> str:
    """Check it first: a `Client` that was given a bad address is slow to go away."""
    with suppress(ValueError):
        if isinstance(scheduler, str) and 0 < get_address_host_port(scheduler)[1] < 1 << 16:
            return scheduler
    raise InputError(f"scheduler must be an address such as tcp://host:8786, not {quoted(scheduler, 80)}")


def on_cluster(client: Client, limits: Limits, run: Run, places: Iterator[int], report: Report) -> Solved:
    """Keep a bounded number of shards in flight. Dask places them, and runs them again if their worker dies.

    Whatever crosses the network does so in the background: it may take as long as the link needs, and the limits
    still end the run on time.
    """
    installed, solve = _tasks()
    flying: dict[Pending[Answer], tuple[Future[Answer], int]] = {}
    versions = _in_background(client, partial(client.run, installed, on_error="ignore"))
    census, threads, last_worker_seen = _in_background(client, client.nthreads), 0, time.monotonic()
    try:
        while not limits.reached:
            time.sleep(POLL_SECONDS)
            if client.status != "running":
                raise ConnectionError
            if not versions.done():
                continue
            for address, version in versions.result().items():
                _check_version(address, version)
            if census.done():
                threads, census = sum(census.result().values()), _in_background(client, client.nthreads)
            for arrived in [pending for pending in flying if pending.done()]:
                task, place = flying.pop(arrived)
                task.release()
                yield place, _contents(arrived)
            for place in islice(places, max(SHARDS_A_THREAD * max(threads, 1) - len(flying), 0)):
                task = client.submit(solve, __version__, run.label(place), limits.table_mb, pure=False)
                flying[_in_background(client, task.result)] = task, place
            if not flying:
                return
            if threads:
                last_worker_seen = time.monotonic()
            elif time.monotonic() - last_worker_seen > NO_WORKER_SECONDS:
                raise TeendoError(f"the Dask scheduler has had no workers for {NO_WORKER_SECONDS:g} s: start some")
            report(0)
    except (OSError, CancelledError) as error:
        raise TeendoError("the connection to the Dask scheduler was lost") from error
    finally:
        for task, _ in flying.values():
            task.release()


def _in_background(client: Client, request: Callable[[], Any]) -> Pending[Any]:
    """Make a request in the client's own event loop, where its methods return awaitables."""

    async def answer() -> Any:
        return await request()

    return asyncio.run_coroutine_threadsafe(answer(), client.loop.asyncio_loop)  # type: ignore[union-attr]


def _contents(arrived: Pending[Answer]) -> bytes:
    try:
        address, version, contents = arrived.result()
    except (CancelledError, CommClosedError):
        raise ConnectionError from None
    except KilledWorker as error:
        raise TeendoError("one shard's workers died time after time: are they short of memory?") from error
    except Exception as error:
        raise TeendoError(f"a Dask worker failed: {error!r}") from error
    _check_version(address, version)  # The worker may have joined after the start.
    return contents


def _check_version(address: str, version: str | None) -> None:
    if version != __version__:
        has = "no teendo" if version is None else f"teendo {version}"
        raise TeendoError(
            f"the Dask worker at {address} has {has}, and this machine has teendo {__version__}: "
            "install the same version, with its dask extra, on every worker"
        )


def _tasks() -> tuple[Callable[[], str | None], Callable[[str, str, int | None], Answer]]:
    """Return what the workers run.

    Dask sends nested functions whole, not by name. So the scheduler needs no teendo, and a worker with another
    version, or none, can still say so.
    """

    def installed() -> str | None:
        try:
            from teendo.version import __version__ as version
        except ImportError:
            return None
        return version

    def solve_deals(version: str, label: str, table_mb: int | None) -> Answer:
        from distributed import get_worker

        if installed() != version:
            return get_worker().address, installed(), b""
        from teendo.data.run import read_label
        from teendo.data.shards import deal_shard, solve_shard

        contents = solve_shard(deal_shard(*read_label(label)), threads=1, table_mb=table_mb)
        return get_worker().address, version, contents

    return installed, solve_deals
