"""Local workers, and a real two-worker Dask cluster on loopback."""

import os
import signal
from types import SimpleNamespace

import pytest
from conftest import ROOT, cli, cli_json, table
from distributed import Client, LocalCluster

from pan_profiler.core.parallel import Workers


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as local_cluster:
        yield local_cluster


def test_a_cluster_gives_the_local_results(cluster, corpus, unseen, predict, tmp_path):
    remote = ("--scheduler", cluster.scheduler_address)
    assert predict(unseen, *remote)[0] == predict(unseen)[0]
    for name, flags in (("near", ()), ("far", remote)):
        cli_json("compare", "-i", corpus, "--folds", 3, "--save", tmp_path / name, *flags)
        grid = ROOT / "examples" / "grid.toml"
        cli("search", "-i", corpus, "-o", tmp_path / name, "--grid", grid, "--folds", 2, *flags)
    assert table(tmp_path / "far/answers.csv") == table(tmp_path / "near/answers.csv")
    assert (tmp_path / "far/recipe.toml").read_text() == (tmp_path / "near/recipe.toml").read_text()
    with Client(cluster) as client:
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) >= 5


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    def report_size(jobs, *arguments):
        raise RuntimeError(f"{jobs} workers")

    monkeypatch.setattr("concurrent.futures.process.ProcessPoolExecutor", report_size)
    monkeypatch.setattr("pan_profiler.core.parallel.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(RuntimeError, match="61 workers"):
        list(Workers(jobs=96).map(pow, 2, range(200)))


def test_shared_data_is_not_sent_with_each_task_and_a_lost_worker_is_survived(cluster, tmp_path):
    class Counted:
        def __reduce__(self):
            with open(tmp_path / "sent", "a") as log:
                log.write(".")
            return int, (100,)

    def work(shared, number):
        if number == 7 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return shared + number

    results = Workers(scheduler=cluster.scheduler_address).map(work, Counted(), range(40))
    assert list(results) == list(range(100, 140))
    assert (tmp_path / "killed").exists()
    # Dask pickles it once to send it, and twice more to name it.
    assert len((tmp_path / "sent").read_text()) <= 3
