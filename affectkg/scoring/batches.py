"""Scoring many texts: from files or memory, into a data frame or a file."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import polars as pl

from affectkg._support.parallel import in_order
from affectkg._support.progress import progress
from affectkg.errors import InputError, unknown, warn
from affectkg.formats import frame_output
from affectkg.formats.documents import Documents, Reading, text_column
from affectkg.formats.frames import frame_of, to_polars, unnamed_text
from affectkg.rdf.nif import NifWriter
from affectkg.scoring.scorer import Score, Scorer

OUTPUT_FORMATS = {
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".ttl": "turtle",
}
WRITERS = {
    "csv": frame_output.write_csv,
    "json": frame_output.write_json,
    "jsonl": frame_output.write_json_lines,
    "parquet": frame_output.write_parquet,
}
BATCH_BYTES = {"lexical": 1_500_000, "syntactic": 100_000, "contextual": 100_000}


class Texts:
    """What a user gave to be scored: strings, a data frame, or paths of files and folders."""

    def __init__(self, data: Any, reading: Reading) -> None:
        self._reading, self._documents = reading, None
        if not hasattr(data, "columns"):
            data = [data] if isinstance(data, str | PathLike) else list(data)
            if data and all(isinstance(item, PathLike) for item in data):
                self._documents = Documents([Path(item) for item in data], reading)
                return
            cells = [None if isinstance(item, float) and item != item else item for item in data]
            if not all(cell is None or isinstance(cell, str) for cell in cells):
                raise InputError("Give strings, a data frame, or files as pathlib.Path objects.")
            data = frame_of({reading.text_column or "text": cells})
        self._frame = to_polars(data)

    @property
    def files(self) -> list[Path]:
        """The files that are read."""
        return self._documents.files if self._documents else []

    def batches(self, size: int, action: str) -> Iterator[tuple[pl.DataFrame, str]]:
        """Give frames with about so many bytes of text, at least one, and the text's column."""
        if self._documents is None:
            name = text_column(self._frame.columns, self._reading.text_column, "The data frame")
            yield from ((part, name) for part in _parts(self._frame, name, size))
            return
        with progress(action, self._documents.size) as advance:
            for frame, name in self._documents.frames(advance):
                yield from ((part, name) for part in _parts(frame, name, size))


@dataclass(frozen=True)
class Scoring:
    """A scorer at work on some texts."""

    scorer: Scorer
    texts: Texts
    by: str = "text"
    scheduler: str | None = None

    def frames(self) -> Iterator[pl.DataFrame]:
        """Give the input's columns with the results, in the input's order."""
        done, renamed = 0, None
        for (frame, name), results in self._run(functools.partial(self.scorer.table, by=self.by)):
            rows, count = results.to_series(0), len(frame)
            if self.by == "text":
                results = results.drop(rows.name)
            else:  # a long text is not repeated for each of its parts
                results = results.sort(results.columns[:2], maintain_order=True)
                others = (column for column in frame if column.name != name)
                picked = results.to_series(0)
                frame = pl.DataFrame([c.alias("").gather(picked).alias(c.name) for c in others])
                results = results.with_columns(pl.nth(0) + done + 1)
            renamed = _renaming(frame.columns, results.columns) if renamed is None else renamed
            yield pl.DataFrame([*(c.alias(renamed.get(c.name, c.name)) for c in frame), *results])
            done += count

    def scores(self) -> Iterator[list[Score]]:
        """Give each text's result with its matches, batch by batch."""
        return (scores for _, scores in self._run(self.scorer.explain))

    def write(self, stream: BinaryIO, output_format: str) -> None:
        """Write the results as they come."""
        if output_format != "turtle":
            WRITERS[output_format](self.frames(), stream)
            return
        settings = asdict(self.scorer.options)
        settings["grammar"] = ", ".join(Path(name).name for name in settings["grammar"])
        if settings["encoder"] and Path(settings["encoder"]).is_dir():
            settings["encoder"] = Path(settings["encoder"]).resolve().name
        chosen = {name: value for name, value in settings.items() if value not in (None, "")}
        writer, row = NifWriter(self.scorer.version, self.scorer.model, chosen), 1
        stream.write(writer.header())
        for scores in self.scores():
            stream.write(writer.texts(scores, row))
            row += len(scores)

    def _run(self, function: Any) -> Iterator[tuple[tuple[pl.DataFrame, str], Any]]:
        batches = self.texts.batches(BATCH_BYTES[str(self.scorer.options.mode)], "Scoring")
        jobs = (((frame, name), unnamed_text(frame[name]).fill_null("")) for frame, name in batches)
        return in_order(
            function, jobs, self.scheduler, spread=self.scorer.options.mode != "contextual"
        )


def output_format(named: str | None, out: Path | None, inputs: Sequence[Path]) -> str:
    """Choose the named format, else the one that the file's ending tells, else CSV."""
    spare_inputs(out, inputs)
    chosen = named.lower() if named else OUTPUT_FORMATS.get(out.suffix.lower()) if out else "csv"
    if chosen is None:
        raise InputError(
            f"{out}: end the name in one of {', '.join(OUTPUT_FORMATS)}, or give a format."
        )
    if (
        chosen := {"nif": "turtle", "rdf": "turtle"}.get(chosen, chosen)
    ) not in OUTPUT_FORMATS.values():
        raise unknown("format", chosen, {*OUTPUT_FORMATS.values(), "table"})
    return chosen


def spare_inputs(out: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse to write results over what they are made from."""
    if out and out.is_file() and any(file.exists() and out.samefile(file) for file in inputs):
        raise InputError(f"{out} is one of the inputs. Write to another file.")


def _parts(frame: pl.DataFrame, name: str, size: int) -> Iterator[pl.DataFrame]:
    lengths = (
        unnamed_text(frame[name]).str.len_bytes().fill_null(0).to_numpy().astype(np.int64) + 20
    )
    part = (lengths.cumsum() - lengths) // size
    edges = [0, *(np.flatnonzero(np.diff(part)) + 1).tolist(), len(frame)]
    return (frame[start:end] for start, end in pairwise(edges))


def _renaming(own: list[str], results: list[str]) -> dict[str, str]:
    """Programs rely on the results' names, so a user's column with one of them steps aside."""
    renamed: dict[str, str] = {}
    for name in (name for name in own if name in results):
        renamed[name] = f"input_{name}"
        while renamed[name] in [*own, *results]:
            renamed[name] = f"input_{renamed[name]}"
        warn(f"The input's column {name!r} is {renamed[name]!r} in the output.")
    return renamed
