"""A real Dask scheduler and two worker processes, on loopback."""

import polars as pl
import pytest
from distributed import LocalCluster

from affectkg import ResourceError
from affectkg._support import parallel
from affectkg.formats.texts.tables import Reading
from affectkg.scoring import batches
from affectkg.scoring.texts import Texts


@pytest.fixture
def cluster():
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as running:
        yield running


def test_the_results_are_those_of_one_process_even_if_a_worker_dies(
    real_store, cluster, tmp_path, monkeypatch
):
    monkeypatch.setitem(batches.BATCH_BYTES, "contextual", 500)
    for part in range(4):
        texts = [f"Acme {part}.{n} is {'not ' * (n % 3)}boring." for n in range(100)]
        pl.DataFrame({"date": f"2024-01-0{part + 1}", "text": texts}).write_parquet(
            tmp_path / f"{part}.parquet"
        )
    texts = Texts(tmp_path, Reading())
    frames = batches.BatchScoring(
        real_store.scorer("tv"), texts, scheduler=cluster.scheduler_address
    ).frames()
    early = [next(frames) for _ in range(4)]
    cluster.workers[0].process.process._process.kill()
    assert pl.concat([*early, *frames]).equals(real_store.score("tv", tmp_path))

    tracked = [
        real_store.track("tv", tmp_path, sentiment="tv", scheduler=s)
        for s in (cluster.scheduler_address, None)
    ]
    assert tracked[0].table.equals(tracked[1].table)


def test_a_scheduler_that_is_gone(words_store, monkeypatch):
    monkeypatch.setattr(parallel, "_CLUSTER_TIMEOUT", 0.3)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(ResourceError, match="failed"):
            words_store.score("words", "rude", scheduler=address)
    with pytest.raises(ResourceError, match="Could not reach"):
        words_store.score("words", "rude", scheduler=address)
