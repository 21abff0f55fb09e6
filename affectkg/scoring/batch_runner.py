"""Running a function over the batches of some texts: on this machine, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from affectkg._support.cluster import Cluster, connect
from affectkg._support.parallel import in_order, on_cluster
from affectkg.scoring.on_cluster import ClusterFiles, workers_can_read
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.texts import Batch, Texts

BATCH_BYTES = {"lexical": 1_500_000, "syntactic": 100_000, "contextual": 100_000}
"""How much text each mode takes at a time."""

Kept = TypeVar("Kept")
Result = TypeVar("Result")


@dataclass(frozen=True, kw_only=True)
class BatchRunner:
    """Some texts, and where they are read and worked on."""

    texts: Texts
    batch_bytes: int
    spread: bool
    """Whether a long run on this machine may move to several processes."""
    cluster: Cluster | None = None
    cluster_files: ClusterFiles | None = None

    @property
    def workers_read(self) -> bool:
        """Whether batches are read by workers, so that none knows of the batches before it."""
        return self.cluster_files is not None

    def map(
        self,
        prepare: Callable[[Batch], tuple[Kept, Any]],
        function: Callable[[Any], Result],
        *,
        action: str,
    ) -> Iterator[tuple[Kept, Result]]:
        """Give what is kept of each batch with its result, in the order of the input.

        Args:
            prepare: Divides a batch into what is kept and the function's argument. It runs where
                the batch was read, so that only the argument travels to a worker.
            function: Does the work. Both functions must be picklable.
            action: What progress reports call this step.
        """
        if self.cluster_files:
            return self.cluster_files.map(prepare, function, action=action)
        jobs = map(prepare, self.texts.batches(self.batch_bytes, action))
        if self.cluster:
            return on_cluster(function, jobs, self.cluster)
        return in_order(function, jobs, spread=self.spread)


@contextmanager
def batch_runner(
    texts: Texts, options: ScoringOptions, scheduler: str | None
) -> Iterator[BatchRunner]:
    """Connect to the scheduler if there is one, and leave the reading to workers that can do it."""
    size = BATCH_BYTES[str(options.mode)]
    if not scheduler:
        yield BatchRunner(texts=texts, batch_bytes=size, spread=not options.uses_encoder)
        return
    with connect(scheduler) as cluster:
        files = None
        if texts.documents and workers_can_read(texts.documents, cluster):
            files = ClusterFiles(texts.documents, cluster, batch_bytes=size)
        yield BatchRunner(
            texts=texts, batch_bytes=size, spread=False, cluster=cluster, cluster_files=files
        )
