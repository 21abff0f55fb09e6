"""Arrays that are computed once, and afterwards mapped from a folder."""

import functools
import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from affectkg._support.arrays import Floats
from affectkg._support.digests import short_digest


class Memo:
    """Finds an array by its name. Of a kept array, only the rows that are used are read."""

    def __init__(self, *folders: Path, is_filling: bool = False) -> None:
        """With no folder, all is computed. While filling, that is kept in the last folder."""
        self._folders = folders
        self._is_filling = is_filling

    def array(
        self, name: str, compute: Callable[[], Floats], *, inputs: Sequence[Floats] = ()
    ) -> Floats:
        """Give what `compute` gives. `inputs` tell apart the arrays that have one name."""
        if not self._folders:
            return compute()
        name += "".join(hashlib.sha256(numbers.tobytes()).hexdigest() for numbers in inputs)
        if _file_name(name) in self._paths:
            return self.kept(name)
        computed = compute()
        self.keep(name, computed)
        return computed

    def keep(self, name: str, array: Floats) -> None:
        """Write an array, if the memo is being filled and lacks it."""
        if self._is_filling and _file_name(name) not in self._paths:
            path = self._folders[-1] / _file_name(name)
            np.save(path, array)
            self._paths[path.name] = path

    def kept(self, name: str) -> Floats:
        """Map an array that is known to be there."""
        return np.asarray(np.load(self._paths[_file_name(name)], mmap_mode="r"))

    @functools.cached_property
    def _paths(self) -> dict[str, Path]:
        return {path.name: path for folder in self._folders for path in folder.glob("*.npy")}


def _file_name(name: str) -> str:
    return f"{short_digest(name)}.npy"
