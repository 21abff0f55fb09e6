"""What the encoder's affects mean on a lexicon's own dimensions, learned from that lexicon."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from affectkg._support.arrays import Flags, Floats, Ints
from affectkg.core.model import Model
from affectkg.embeddings.affect_encoder import one_sided
from affectkg.errors import InputError, warn

_MOSTLY_WORDS = 0.5


@dataclass(frozen=True)
class AffectMapping:
    """Each array has a column for each dimension."""

    bipolar: Flags
    coefficients: Floats
    """A row for each of the columns that `one_sided` gives."""
    pole_factors: Floats
    """What multiplies the positive values, and in a second row the negative ones."""
    usual_share: Floats
    """The part of a word's value that the lexicon gives, because the affects do not tell it."""
    overriding: Flags
    """A row for each entry: whether the lexicon alone gives its value."""

    def values(self, affects: Floats) -> Floats:
        """Turn rows of affects into values."""
        # Row by row, since a matrix product would round by the number of rows.
        values: Floats = np.vecdot(one_sided(affects)[:, None], self.coefficients.T)
        values *= np.where(values > 0, *self.pole_factors)
        return values.clip(-1.0 * self.bipolar, 1)

    def lexicon_share(self, entries: Ints) -> Floats:
        """Give the lexicon's part in the values of some entries; -1 stands for no entry."""
        is_overriding = self.overriding[entries] & (entries >= 0)[:, None]
        return np.where(is_overriding, 1.0, self.usual_share)

    def for_other_language(self, model: Model) -> "AffectMapping":
        """Do without the lexicon's words, and say which dimensions that leaves unread."""
        is_unread = self.usual_share > _MOSTLY_WORDS
        names = ", ".join(model.dimensions[index].name for index in np.flatnonzero(is_unread))
        cause = f"The encoder hears feelings, and {names} is told by English words instead."
        if is_unread.all():
            raise InputError(f"{cause} Use `translate` to make a lexicon in the texts' language.")
        if is_unread.any():
            warn(f"{cause} It is 0 for texts in another language.")
        return replace(self, usual_share=is_unread.astype(float))

    def save(self, folder: Path) -> None:
        """Write into a cache folder."""
        np.savez(folder / "mapping.npz", **vars(self))

    @classmethod
    def load(cls, folder: Path) -> "AffectMapping":
        """Read what `save` wrote."""
        with np.load(folder / "mapping.npz") as arrays:
            return cls(**arrays)
