"""Array types and small tools that several layers use."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy import sparse

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-9)


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """List the members of many ranges, each with the number of its range."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (ends - lengths.cumsum())[owners]


def averaging(matrix: "sparse.csr_array") -> "sparse.csr_array":
    """Scale each row so that its absolute weights add up to 1."""
    from scipy import sparse  # scoring starts sooner without it

    totals = np.maximum(abs(matrix).sum(axis=1), 1e-9)
    return (sparse.diags_array(1 / totals) @ matrix).astype(np.float32).tocsr()


@dataclass(frozen=True)
class Rows:
    """A matrix in blocks of rows, so that adding a few never copies a large, mapped one."""

    blocks: tuple[Floats, ...]

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self.blocks[0].shape[1])

    def __add__(self, block: Floats) -> "Rows":
        return Rows((*self.blocks, block))

    def __matmul__(self, columns: Floats) -> Floats:
        return np.concatenate([block @ columns for block in self.blocks])

    def __getitem__(self, rows: Ints) -> Floats:
        taken, start = np.empty((len(rows), self.width), np.float32), 0
        for block in self.blocks:
            inside = (rows >= start) & (rows < start + len(block))
            taken[inside] = block[rows[inside] - start]
            start += len(block)
        return taken
