"""Working on files with a Dask cluster, whose workers read their own partitions."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from affectkg._support.cluster import Cluster
from affectkg._support.parallel import on_cluster
from affectkg._support.progress import note, progress
from affectkg.errors import AffectError, collected_warnings, warn
from affectkg.formats.texts.documents import Documents
from affectkg.formats.texts.files import STANDARD_INPUT
from affectkg.formats.texts.partitions import Partition, cut_by_rows, grouped, stamps
from affectkg.scoring.texts import Batch, sized_batches

_Prepare = Callable[[Batch], tuple[Any, Any]]

_BATCHES_PER_PARTITION = 2
# A file that cannot be cut is one worker's task, and its results come back at once. So it must not
# be much more than that worker's share, nor too large to keep a few in memory.
_MOST_SHARES = 1.5
_LARGEST_WHOLE_FILE = 32_000_000


def workers_can_read(documents: Documents, cluster: Cluster) -> bool:
    """Tell whether every worker has the same files under the same paths, and say so if not."""
    question = functools.partial(stamps, [file.absolute() for file in documents.files])
    here = question()
    if here is None or STANDARD_INPUT in documents.files:  # a pipe
        return False
    if any(answer != here for answer in cluster.ask_every_worker(question)):
        note("Some workers do not have the same files, so this machine reads them.")
        return False
    return True


class ClusterFiles:
    """Files that every worker of a cluster can read, divided into partitions."""

    def __init__(self, documents: Documents, cluster: Cluster, *, batch_bytes: int) -> None:
        self._cluster = cluster
        self._batch_bytes = batch_bytes
        self._size = documents.size
        usual_size = _BATCHES_PER_PARTITION * batch_bytes
        self._partitions = _partitions(documents, cluster, usual_size)
        share = (documents.size or 0) / cluster.threads
        self._largest = max(min(_MOST_SHARES * share, _LARGEST_WHOLE_FILE), usual_size)
        for partition in filter(self._is_too_large, self._partitions):
            name = partition.files[0].name
            note(f"{name} is too large for one worker, so this machine reads it.")

    def map(
        self, prepare: _Prepare, function: Callable[[Any], Any], *, action: str
    ) -> Iterator[tuple[Any, Any]]:
        """Do as `BatchRunner.map` does."""
        work = _Work(prepare, function, self._batch_bytes)
        with progress(action, self._size) as advance:
            for (kept, size), outcome in on_cluster(work, self._jobs(prepare), self._cluster):
                if isinstance(outcome, _DonePartition):
                    yield from outcome.replay()
                else:
                    yield kept, outcome
                advance(size)

    def _is_too_large(self, partition: Partition) -> bool:
        return partition.size > self._largest and not partition.files[0].rows

    def _jobs(self, prepare: _Prepare) -> Iterator[tuple[tuple[Any, float], Any]]:
        """Hand out each partition or, where one is too large, its prepared batches."""
        for partition in self._partitions:
            if not self._is_too_large(partition):
                yield (None, partition.size), partition
                continue
            for batch, size in sized_batches(partition.frames, self._batch_bytes):
                kept, argument = prepare(batch)
                yield (kept, size), argument


def _partitions(documents: Documents, cluster: Cluster, size: int) -> list[Partition]:
    """Divide the files, and have the workers find the columns that all of them will have."""
    groups = list(grouped(documents.text_files, documents.reading, size))
    if documents.names_files:
        answers = on_cluster(Partition.schemas, ((None, group) for group in groups), cluster)
        columns = documents.common_columns([one for _, schemas in answers for one in schemas])
        groups = [replace(group, columns=columns) for group in groups]
    return [partition for group in groups for partition in cut_by_rows(group, size)]


@dataclass(frozen=True)
class _Work:
    """What a worker does with either kind of job."""

    prepare: _Prepare
    function: Callable[[Any], Any]
    batch_bytes: int

    def __call__(self, job: Any) -> Any:
        if not isinstance(job, Partition):
            return self.function(job)
        prepared = []
        fault = None
        with collected_warnings() as warnings:
            try:
                for batch, _ in sized_batches(job.frames, self.batch_bytes):
                    prepared.append(self.prepare(batch))
            except AffectError as error:
                fault = error
        results = [(kept, self.function(argument)) for kept, argument in prepared]
        return _DonePartition(results, warnings, fault)


@dataclass(frozen=True)
class _DonePartition:
    """What a worker sends back."""

    results: list[tuple[Any, Any]]
    warnings: list[str]
    fault: AffectError | None
    """What stopped the reading. The batches before it may hold an earlier fault."""

    def replay(self) -> Iterator[tuple[Any, Any]]:
        """Warn, give the results and fail, as if the partition had been read here."""
        for message in self.warnings:
            warn(message)
        yield from self.results
        if self.fault:
            raise self.fault
