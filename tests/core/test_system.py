import threading

import pytest

import teendo
from known import DEAL
from teendo.core import effort
from teendo.solving.limits import Limits


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/pod/box", {"pod/cpu.max": "300000 100000", "pod/box/cpu.max": "max 100000"}, 3),
        ("0::/not/mounted/here", {"cpu.max": "10000 100000"}, 1),
        ("2:cpu,cpuacct:/", {"cpu,cpuacct/cpu.cfs_quota_us": "400000", "cpu,cpuacct/cpu.cfs_period_us": "100000"}, 4),
        ("2:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
        ("nonsense", {}, 64),
    ],
)
def test_a_containers_quota_caps_the_cores(groups, files, cores, tmp_path, monkeypatch):
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{name}": files[name] for name in files}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    quotas = effort._quotas(tmp_path)
    monkeypatch.setattr(effort, "_quotas", lambda: quotas)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    assert Limits().threads == cores


@pytest.mark.parametrize("granted", [0, 1])
def test_a_system_short_of_threads_gives_the_same_answers(granted, monkeypatch):
    expected, start, started = teendo.solve_batch([DEAL] * 40, threads=1), threading.Thread.start, []

    def start_if_granted(thread):
        if len(started) == granted:
            raise RuntimeError("can't start new thread")
        started.append(start(thread))

    monkeypatch.setattr(threading.Thread, "start", start_if_granted)
    assert (teendo.solve_batch([DEAL] * 40, threads=4) == expected).all()
    assert len(started) == granted


@pytest.mark.parametrize("threads", [1, 3, 8, 1024])
def test_the_threads_tables_add_up_to_table_mb(threads):
    limits = Limits(threads=threads, table_mb=1)
    assert min(threads, 8) <= limits.threads <= max(2 * effort.cores(), 8)
    assert 0.99 * 2**20 < limits.threads * limits.table_bytes(teendo.Rules()) <= 2**20
