"""On a real cluster of worker processes, on the loopback interface."""

import os
import signal
import socket
import time
from contextlib import contextmanager, suppress
from itertools import count
from threading import Thread

import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

import teendo
from command_line import run
from teendo.data import cluster

RUN = {"deals": 120, "seed": 5, "shard_size": 6}
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **LOOPBACK) as workers,
        Client(workers, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    return pq.read_table(teendo.write_dataset(tmp_path_factory.mktemp("local"), **RUN))


@pytest.fixture
def set_version(client):
    def set_to(version):
        import teendo.version

        teendo.version.__version__ = version

    yield lambda version: client.run(set_to, version)
    client.run(set_to, teendo.__version__)


def test_positions_are_the_same_as_on_threads(client, tmp_path):
    settings = {"deals": 3, "shard_size": 1, "bots": "beginner,quick"}
    here = teendo.write_dataset(tmp_path / "here", **settings)
    there = teendo.write_dataset(tmp_path / "there", scheduler=client, **settings)
    assert len(teendo.load_positions(there)) == 90
    assert pq.read_table(there).equals(pq.read_table(here))


def test_the_command_carries_a_local_run_on_at_an_address(client, local, tmp_path):
    teendo.write_dataset(tmp_path, **RUN | {"deals": 20})
    result = run("dataset", "--deals", 120, "--seed", 5, "--out", tmp_path, "--scheduler", client.scheduler.address)
    assert "Solved 102 in" in result.stdout
    assert pq.read_table(tmp_path).equals(local)


def test_options_reach_the_workers(client, tmp_path):
    run = {"deals": 4, "game": teendo.Rules(sevens_high=True)}
    there = teendo.write_dataset(tmp_path / "there", **run, scheduler=client)
    assert pq.read_table(there).equals(pq.read_table(teendo.write_dataset(tmp_path / "here", **run)))


def test_another_version_is_refused_at_the_start(client, set_version, tmp_path):
    set_version("0.0.1")
    with pytest.raises(teendo.TeendoError, match=r"worker at tcp://127.0.0.1:\d+ has teendo 0.0.1, and this machine"):
        teendo.write_dataset(tmp_path, **RUN, scheduler=client)
    assert not list(tmp_path.glob("*.parquet"))


def test_another_version_is_refused_later_too(client, set_version, tmp_path):
    with pytest.raises(teendo.TeendoError, match=r"has teendo 0\.0\.1"):
        teendo.write_dataset(tmp_path, **RUN, scheduler=client, progress=lambda done, _: done and set_version("0.0.1"))
    assert teendo.load_dataset(tmp_path, partial=True).missing


def test_a_killed_worker_changes_no_row_and_few_shards_are_in_flight(client, local, tmp_path, monkeypatch):
    victims, in_flight, submitted, submit = [min(client.run(os.getpid).values())], [], [], client.submit
    monkeypatch.setattr(client, "submit", lambda *task, **options: submitted.append(1) or submit(*task, **options))

    def progress(done, _):
        in_flight.append(len(submitted) - done // RUN["shard_size"])
        if done >= 18 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    teendo.write_dataset(tmp_path, **RUN, scheduler=client, progress=progress)
    assert not victims
    assert 2 <= max(in_flight) <= 4
    assert pq.read_table(tmp_path).equals(local)
    assert client.status == "running"


def test_an_unreachable_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = run("dataset", "--deals", 5, "--out", tmp_path / "new", "--scheduler", address)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: cannot reach a Dask scheduler at '{address}'")
    assert not (tmp_path / "new").exists()


def test_a_scheduler_without_workers_and_one_that_goes_away(tmp_path, monkeypatch):
    with LocalCluster(n_workers=0, **LOOPBACK) as empty:
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "NO_WORKER_SECONDS", 0.1)
            with pytest.raises(teendo.TeendoError, match="has had no workers"):
                teendo.write_dataset(tmp_path, deals=5, scheduler=empty.scheduler_address)
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
        calls = []

        def progress(*_):
            calls.append(1)
            if len(calls) == 2:
                empty.close()

        with pytest.raises(teendo.TeendoError, match="connection to the Dask scheduler was lost"):
            teendo.write_dataset(tmp_path, deals=5, scheduler=empty.scheduler_address, progress=progress)


@contextmanager
def relay(port, link):
    """Yield an address that leads to a port on loopback. What comes back travels at `link["bytes a second"]`."""

    def carry(source, target, slowly):
        with suppress(OSError), source:
            while data := source.recv(4096):
                while slowly and not link["bytes a second"]:
                    time.sleep(0.01)
                time.sleep(len(data) / (link["bytes a second"] or 1e9) if slowly else 0)
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for ends in (near, far, False), (far, near, True):
                    Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, daemon=True).start()
        yield f"tcp://127.0.0.1:{listener.getsockname()[1]}"


def test_a_shard_that_takes_seconds_to_arrive_is_fetched_once(client, tmp_path):
    port = int(client.scheduler.address.rpartition(":")[2])
    with relay(port, {"bytes a second": 12_000}) as address:
        teendo.write_dataset(tmp_path, deals=500, scheduler=address, time_limit=60)
    assert (tmp_path / "part-000000.parquet").stat().st_size > 2 * 12_000
    assert len(teendo.load_dataset(tmp_path)) == 500


def test_a_stalled_link_does_not_hold_up_a_stop(client, tmp_path):
    port, link, stop = int(client.scheduler.address.rpartition(":")[2]), {"bytes a second": 1e9}, teendo.Stop()
    calls_while_stalled = count()

    def progress(done, _):
        if done:
            link["bytes a second"] = 0
            if next(calls_while_stalled) == 10:
                stop.set()

    with relay(port, link) as address, Client(address, set_as_default=False) as far:
        with pytest.raises(teendo.SearchStopped):
            teendo.write_dataset(tmp_path, **RUN, scheduler=far, stop=stop, progress=progress)
        link["bytes a second"] = 1e9
        assert len(teendo.load_dataset(teendo.write_dataset(tmp_path, **RUN, scheduler=far))) == RUN["deals"]
