"""Working on files with a Dask cluster, whose workers read their own partitions."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import polars as pl

from affectkg._support.cluster import Cluster
from affectkg._support.parallel import on_cluster
from affectkg._support.progress import note, progress
from affectkg.errors import collected_warnings, warn
from affectkg.formats.texts.documents import Documents
from affectkg.formats.texts.files import STANDARD_INPUT
from affectkg.formats.texts.partitions import Partition, cut_by_rows, grouped, stamps
from affectkg.scoring.texts import Batch, sized_batches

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


def map_partitions(
    function: Callable[[pl.Series], Any],
    documents: Documents,
    cluster: Cluster,
    *,
    batch_bytes: int,
    action: str,
) -> Iterator[tuple[Batch, Any]]:
    """Give each batch of the files in order, with what a function makes of its texts."""
    usual_size = _BATCHES_PER_PARTITION * batch_bytes
    partitions = _partitions(documents, cluster, usual_size)
    share = (documents.size or 0) / cluster.threads
    largest = max(min(_MOST_SHARES * share, _LARGEST_WHOLE_FILE), usual_size)
    jobs = _jobs(partitions, largest=largest, batch_bytes=batch_bytes)
    with progress(action, documents.size) as advance:
        for (batch, size), outcome in on_cluster(_Work(function, batch_bytes), jobs, cluster):
            if batch is not None:
                yield batch, outcome
            else:
                yield from outcome.results()
            advance(size)


def _partitions(documents: Documents, cluster: Cluster, size: int) -> list[Partition]:
    """Divide the files, and have the workers find the columns that all of them will have."""
    groups = list(grouped(documents.text_files, documents.reading, size))
    if documents.names_files:
        answers = on_cluster(Partition.schemas, ((None, group) for group in groups), cluster)
        columns = documents.common_columns([one for _, schemas in answers for one in schemas])
        groups = [replace(group, columns=columns) for group in groups]
    return [partition for group in groups for partition in cut_by_rows(group, size)]


def _jobs(
    partitions: list[Partition], *, largest: float, batch_bytes: int
) -> Iterator[tuple[tuple[Batch | None, float], Partition | pl.Series]]:
    """Hand out each partition or, where one is too large, the texts of its batches."""
    for partition in partitions:
        if partition.size <= largest or partition.files[0].rows:
            yield (None, partition.size), partition
            continue
        note(f"{partition.files[0].name} is too large for one worker, so this machine reads it.")
        for batch, size in sized_batches(partition.frames, batch_bytes):
            yield (batch, size), batch.texts


@dataclass(frozen=True)
class _Work:
    """What a worker does with either kind of job."""

    function: Callable[[pl.Series], Any]
    batch_bytes: int

    def __call__(self, job: Partition | pl.Series) -> Any:
        if isinstance(job, pl.Series):
            return self.function(job)
        with collected_warnings() as warnings:
            batches = [batch for batch, _ in sized_batches(job.frames, self.batch_bytes)]
        results = [self.function(batch.texts) for batch in batches]
        columns = [[_packed(column) for column in batch.frame] for batch in batches]
        return _DonePartition(columns, batches[0].text_column, results, warnings)


class _DonePartition(NamedTuple):
    """What a worker sends back."""

    columns_of_batches: list[list["pl.Series | _Objects"]]
    text_column: str
    results_of_batches: list[Any]
    warnings: list[str]

    def results(self) -> Iterator[tuple[Batch, Any]]:
        """Pass the warnings on, and give each batch with its result."""
        for message in self.warnings:
            warn(message)
        for columns, result in zip(self.columns_of_batches, self.results_of_batches, strict=True):
            frame = pl.DataFrame([_unpacked(column) for column in columns])
            yield Batch(frame, self.text_column), result


class _Objects(NamedTuple):
    """A column of mixed types, as JSON can have. Polars cannot pickle one."""

    name: str
    cells: list[Any]


def _packed(column: pl.Series) -> pl.Series | _Objects:
    return _Objects(column.name, column.to_list()) if column.dtype == pl.Object else column


def _unpacked(column: pl.Series | _Objects) -> pl.Series:
    if isinstance(column, _Objects):
        return pl.Series(column.name, column.cells, pl.Object)
    return column
