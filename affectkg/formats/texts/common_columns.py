"""The columns of one table that is made of several files."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import polars as pl

from affectkg.formats.frames import frame_of


@dataclass(frozen=True)
class CommonColumns:
    """All the files' columns, with their texts in one, and a first one that names the file."""

    file: str
    text: str
    kinds: dict[str, pl.DataType]

    @classmethod
    def of(cls, schemas: Sequence[pl.Schema], texts: Sequence[str]) -> "CommonColumns":
        """Unite columns, given each file's column of text. One whose type differs becomes text."""
        files = list(zip(schemas, texts, strict=True))
        others = {name for schema, own in files for name in schema if name != own}
        text = _unused_name(texts, others)
        kinds: dict[str, pl.DataType] = {}
        for schema, own in files:
            for name, kind in schema.items():
                shared = text if name == own else name
                kinds[shared] = kind if kinds.get(shared, kind) == kind else pl.String()
        return cls(_unused_name(["file", "source file"], kinds), text, kinds)

    def fit(self, frame: pl.DataFrame, own_text: str, file_name: str) -> pl.DataFrame:
        """Give these columns to a frame of one of the files."""
        own = frame.to_dict()
        own[self.text] = own.pop(own_text)
        columns = {name: own.get(name, [None] * len(frame)) for name in self.kinds}
        return frame_of({self.file: [file_name] * len(frame), **columns}, self.kinds)


def _unused_name(wishes: Sequence[str], taken: Container[str]) -> str:
    name = next((wish for wish in wishes if wish not in taken), wishes[-1])
    while name in taken:
        name += "_"
    return name
