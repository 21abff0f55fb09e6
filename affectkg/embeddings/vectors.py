"""Static word vectors: the default spaCy table, or a word2vec, GloVe or fastText file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from affectkg import resources
from affectkg._support import extras
from affectkg._support.arrays import Floats, unit_rows
from affectkg._support.progress import progress
from affectkg.core.provenance import UNSTATED_LICENCE, ResourceRecord
from affectkg.errors import InputError

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


@dataclass(frozen=True)
class VectorTable:
    """Vectors on disk, read row by row, and only when they are first needed."""

    record: ResourceRecord
    locate: Callable[[], tuple[Path, Path]]
    """Gives the array file, and the table of each word's row in it."""

    def look_up(self, words: Sequence[str]) -> Floats:
        """Give each lower-case word's unit vector, or zeros for a word that the table lacks."""
        array, index = self.locate()
        table = np.load(array, mmap_mode="r")
        listed = pl.scan_parquet(index, glob=False).filter(pl.col("word").is_in(list(words)))
        found = pl.DataFrame({"word": words}, schema={"word": pl.String}).join(
            listed.collect(), on="word", how="left", maintain_order="left"
        )["row"]
        vectors = np.zeros((len(words), table.shape[1]), np.float32)
        vectors[found.is_not_null().to_numpy()] = table[found.drop_nulls().to_numpy()]
        return unit_rows(vectors)


def default_vectors() -> VectorTable:
    """Use the vectors of spaCy's large English pipeline."""
    resource = resources.resource("vectors")

    def write_index(target: Path) -> None:
        from spacy.vocab import Vocab  # later runs are spared this slow import

        vocab = Vocab().from_disk(resources.folder(resource))
        rows = vocab.vectors.key2row
        words = [word for word in vocab.strings if vocab.strings[word] in rows]
        _write_index(words, [rows[vocab.strings[word]] for word in words], target)

    def locate() -> tuple[Path, Path]:
        index = resources.cached(f"rows+{resource.record.key}", write_index)
        return resources.folder(resource) / "vectors", index / "rows.parquet"

    return VectorTable(resource.record, locate)


def file_vectors(path: Path) -> VectorTable:
    """Use a word2vec, GloVe or fastText file, which is converted into the cache once."""
    version = resources.fingerprint([path])
    record = ResourceRecord("vectors", f"Word vectors from {path.name}", version, UNSTATED_LICENCE)

    def convert(target: Path) -> None:
        with progress(f"Reading {path.name}"):
            loaded = _read_with_gensim(path)
        np.save(target / "vectors.npy", np.nan_to_num(loaded.vectors))
        _write_index(loaded.index_to_key, range(len(loaded)), target)

    resources.cached(record.key, convert)
    return recorded_vectors(record)


def recorded_vectors(record: ResourceRecord) -> VectorTable:
    """Find the vectors that a stored run used."""
    if record.key == resources.resource("vectors").record.key:
        return default_vectors()
    folder = resources.recorded(record)
    return VectorTable(record, lambda: (folder / "vectors.npy", folder / "rows.parquet"))


def _read_with_gensim(path: Path) -> Any:
    extras.require("gensim", "Reading a file of vectors")
    from gensim.models import KeyedVectors, fasttext
    from gensim.utils import open as open_packed

    try:
        with open_packed(str(path), "rb") as stream:
            first_line = stream.readline(100_000)
            sample = stream.read(2000)
        if first_line.startswith(_FASTTEXT_MAGIC):
            return fasttext.load_facebook_vectors(str(path))
        fields = first_line.split()
        has_header = len(fields) == 2 and all(map(bytes.isdigit, fields))  # rows and columns
        binary = has_header and any(byte < ord("\t") for byte in sample)  # no text has these
        return KeyedVectors.load_word2vec_format(
            str(path), binary=binary, no_header=not has_header, unicode_errors="replace"
        )
    except (EOFError, IndexError, OSError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is not a word2vec, GloVe or fastText file, or is cut off ({error})."
        ) from error


def _write_index(words: Sequence[str], rows: Sequence[int], target: Path) -> None:
    """List each word in lower case. A word's own lower-case row beats a capitalised one."""
    key = pl.col("key").str.strip_prefix("/c/en/").str.replace_all("_", " ")  # Numberbatch
    (
        pl.DataFrame({"key": words, "row": rows})
        .drop_nulls()
        .select("row", word=key.str.to_lowercase(), capitalised=key != key.str.to_lowercase())
        .sort("capitalised", "row", "word")
        .unique("word", keep="first", maintain_order=True)
        .drop("capitalised")
        .write_parquet(target / "rows.parquet")
    )
