"""Array types and small tools that several layers use."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy import sparse

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Product = Callable[[Floats, Floats], Floats]
"""`np.matmul` or `exact_product`."""

_NEAR_ZERO = 1e-9
"""The least divisor, so that a row of zeros stays one."""
_FLOAT64_BITS = 53


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, _NEAR_ZERO)


def row_maxima(matrix: NDArray[Any]) -> NDArray[Any]:
    """Give `matrix.max(axis=1)`, several times quicker for many rows of a few columns.

    >>> row_maxima(np.array([[1, 5], [3, 2]])).tolist()
    [5, 3]
    """
    maxima: NDArray[Any] = functools.reduce(np.maximum, matrix.T)
    return maxima


def exact_product(rows: Floats, columns: Floats) -> Floats:
    """Multiply matrices so that no row of the result depends on the other rows.

    BLAS adds in an order that depends on the matrices' shape, and rounds at each step. Here the
    factors are first rounded to so few bits that float64 holds every partial sum exactly.
    """
    bits = (_FLOAT64_BITS - len(columns).bit_length()) // 2
    product: Floats = _rounded(rows, bits, axis=1) @ _rounded(columns, bits, axis=0)
    return product.astype(np.result_type(rows, columns))


def _rounded(matrix: Floats, bits: int, *, axis: int) -> Floats:
    """Round to some bits, counted from the largest number along an axis."""
    _, exponents = np.frexp(np.abs(matrix).max(axis=axis, keepdims=True, initial=0))
    step = np.ldexp(1.0, exponents - bits)
    rounded: Floats = matrix / step
    np.rint(rounded, out=rounded)  # in place, since the matrix may be large
    rounded *= step
    return rounded


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """List the members of many ranges, each with the number of its range.

    >>> owners, members = ranges(np.array([5, 0]), np.array([7, 1]))
    >>> owners.tolist(), members.tolist()
    ([0, 0, 1], [5, 6, 0])
    """
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (ends - lengths.cumsum())[owners]


def averaging(matrix: "sparse.csr_array") -> "sparse.csr_array":
    """Scale each row so that its absolute weights add up to 1."""
    from scipy import sparse  # scoring starts sooner without it

    totals = np.maximum(abs(matrix).sum(axis=1), _NEAR_ZERO)
    return (sparse.diags_array(1 / totals) @ matrix).astype(np.float32).tocsr()


@dataclass(frozen=True)
class Rows:
    """A matrix in blocks of rows, so that adding a few never copies a large, mapped one."""

    blocks: tuple[Floats, ...]
    products: tuple[Product, ...] = (np.matmul,)
    """How each block is multiplied."""

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self.blocks[0].shape[1])

    def extended(self, block: Floats, multiply: Product) -> "Rows":
        """Add a block of rows."""
        return Rows((*self.blocks, block), (*self.products, multiply))

    def __matmul__(self, columns: Floats) -> Floats:
        pairs = zip(self.blocks, self.products, strict=True)
        return np.concatenate([multiply(block, columns) for block, multiply in pairs])

    def __getitem__(self, rows: Ints) -> Floats:
        taken = np.empty((len(rows), self.width), np.float32)
        start = 0
        for block in self.blocks:
            inside = (rows >= start) & (rows < start + len(block))
            taken[inside] = block[rows[inside] - start]
            start += len(block)
        return taken
