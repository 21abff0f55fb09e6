"""Tables of what each giver added to each sense, with the small ones of very many folded."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from affectkg._support.arrays import Floats, Ints
from affectkg.core.splits import Amounts, Giver, GiverKind

# Up to this many givers are all listed. Together they must fit into one stored list.
_MOST_UNFOLDED_SEEDS = 128
_MOST_UNFOLDED_OTHERS = 64
_LISTED_OF_MANY = 40  # of more, each value lists those that gave it most
_DENSE = 0.5  # a table that is this full is smaller without a list of givers for each row
_SENSES_AT_ONCE = 2000  # bounds memory, whatever the number of givers


@dataclass(frozen=True)
class GiverTable:
    """A row for each sense, and a column for each giver."""

    givers: Sequence[Giver]
    amounts: sparse.csr_array

    def totals(self) -> Floats:
        """Add each row up."""
        totals: Floats = self.amounts.astype(np.float64).sum(axis=1)
        return totals

    def rows(self) -> list[Amounts[Giver]]:
        """Give each sense's amounts, as views of one array."""
        if self.amounts.nnz >= _DENSE * math.prod(self.amounts.shape):
            shared = tuple(self.givers)
            return [Amounts(shared, row) for row in self.amounts.toarray()]
        givers = np.array(self.givers, object)[self.amounts.indices]
        amounts = self.amounts.data
        return [
            Amounts(givers[start:end], amounts[start:end])
            for start, end in pairwise(self.amounts.indptr.tolist())
        ]


def side_by_side(tables: Sequence[GiverTable]) -> GiverTable:
    """Join tables of the same senses. A giver that is in several gets the sum."""
    if len(tables) == 1:
        return tables[0]
    listed = [giver for table in tables for giver in table.givers]
    givers, merging = _grouping(listed)
    amounts = sparse.hstack([table.amounts for table in tables], format="csr")
    if len(givers) < len(listed):
        amounts = amounts @ merging
    return GiverTable(givers, amounts)


class Folding:
    """Collects a table from blocks of its columns, without ever holding all of a wide one."""

    def __init__(self, givers: Sequence[Giver], sense_count: int) -> None:
        self._givers = givers
        self._groups, self._grouping = _grouping(map(_group_of, givers))
        self._group_totals = np.zeros((sense_count, len(self._groups)))
        self._amounts = np.zeros((sense_count, 0), np.float32)
        self._columns = np.zeros((sense_count, 0), np.int32)

    def add(self, columns: Ints, amounts: Floats) -> None:
        """Take in what some of the givers added to each sense."""
        self._amounts = np.hstack([self._amounts, amounts], dtype=np.float32)
        self._columns = np.hstack(
            [self._columns, np.broadcast_to(columns, amounts.shape)], dtype=np.int32
        )
        if len(self._givers) <= _MOST_UNFOLDED_SEEDS:
            return
        self._group_totals += amounts @ self._grouping[columns]
        if self._amounts.shape[1] > _LISTED_OF_MANY:
            kept = np.argpartition(-np.abs(self._amounts), _LISTED_OF_MANY)[:, :_LISTED_OF_MANY]
            self._amounts = np.take_along_axis(self._amounts, kept, axis=1)
            self._columns = np.take_along_axis(self._columns, kept, axis=1)

    def table(self) -> GiverTable:
        """Give all that was added."""
        count, width = self._amounts.shape
        starts = np.arange(count + 1, dtype=np.int32) * width
        entries = self._amounts.ravel(), self._columns.ravel(), starts
        listed = sparse.csr_array(entries, (count, len(self._givers)))
        listed.eliminate_zeros()
        if len(self._givers) <= _MOST_UNFOLDED_SEEDS:
            return GiverTable(self._givers, listed)
        rest = sparse.csr_array(self._group_totals) - listed @ self._grouping
        amounts = sparse.hstack([listed, rest], format="csr", dtype=np.float32)
        return GiverTable([*self._givers, *self._groups], amounts)


def folded(
    givers: Sequence[Giver], amounts_of: Callable[[Ints], sparse.csr_array], senses: Ints
) -> GiverTable:
    """Collect a table from blocks of its rows. Each has a column for every giver."""
    groups, grouping = _grouping(map(_group_of, givers))
    blocks = [sparse.csr_array((0, len(givers) + len(groups)), dtype=np.float32)]
    for start in range(0, len(senses), _SENSES_AT_ONCE):
        amounts = sparse.csr_array(amounts_of(senses[start : start + _SENSES_AT_ONCE]))
        listed = _largest_of_rows(amounts) if len(givers) > _MOST_UNFOLDED_OTHERS else amounts
        blocks.append(sparse.hstack([listed, (amounts - listed) @ grouping], format="csr"))
    return GiverTable([*givers, *groups], sparse.vstack(blocks, format="csr", dtype=np.float32))


def _largest_of_rows(amounts: sparse.csr_array) -> sparse.csr_array:
    rows = np.repeat(np.arange(amounts.shape[0]), np.diff(amounts.indptr))
    largest_first = np.lexsort((-np.abs(amounts.data), rows))
    ranks = np.arange(len(rows)) - amounts.indptr[rows]
    largest = amounts.copy()
    largest.data[largest_first[ranks >= _LISTED_OF_MANY]] = 0
    largest.eliminate_zeros()
    return largest


def _group_of(giver: Giver) -> Giver:
    """Name the group that a giver's share joins if it is too small to list."""
    if giver.kind is GiverKind.EXAMPLE:
        return Giver(GiverKind.SMALL_EXAMPLES)
    seed = giver.seed
    if seed is None:
        return giver
    if seed.review:
        return Giver(GiverKind.SMALL_REVIEWS)
    return Giver(GiverKind.SMALL_SEEDS, dimension=seed.dimension, sign=int(np.sign(seed.value)))


def _grouping(members: Iterable[Giver]) -> tuple[list[Giver], sparse.csr_array]:
    """List the different ones of some givers, with the matrix that adds equal ones' columns up."""
    numbers: dict[Giver, int] = {}
    columns = [numbers.setdefault(member, len(numbers)) for member in members]
    entries = np.ones(len(columns), np.float32), columns, np.arange(len(columns) + 1)
    return list(numbers), sparse.csr_array(entries, (len(columns), len(numbers)))
