"""Writing a stored lexicon out: as RDF with all of its provenance, or as a list of values."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from affectkg.core.lexicon import Origin
from affectkg.core.table import Table
from affectkg.errors import InputError, unknown, warn
from affectkg.formats.output import write_csv
from affectkg.querying.running import query
from affectkg.rdf import iris, reader
from affectkg.rdf.vocabulary import LIME, PROV
from affectkg.storage import dumps, privacy
from affectkg.storage.database import Database

EXPORT_FORMATS = {
    **{f".{syntax.file_extension}": name for name, syntax in dumps.SYNTAXES.items()},
    **{".csv": "csv", ".xlsx": "xlsx", ".parquet": "parquet", ".txt": "vader", ".dic": "dic"},
}
_ALSO_CALLED = {suffix[1:]: name for suffix, name in EXPORT_FORMATS.items()} | {"liwc": "dic"}
_TABLES = ("csv", "xlsx", "parquet")
_LARGEST_SEED_FILE = 1_000_000  # bytes; a larger file is not worth reading on suspicion


@dataclass(frozen=True)
class Export:
    """What to write. docs/import-export.md explains each choice."""

    lexicon: str
    format: str | None = None
    words: bool = False
    base: str | None = None
    dimension: str | None = None
    private: bool = False
    """Whether RDF keeps sentences of the corpus, and who reviewed and why."""

    def checked_format(self, database: Database, path: Path | None) -> str:
        """Settle the format, by the ending of `path` if need be, before anything is written."""
        suffix = path.suffix.lower() if path else ".csv" if self.words else ".ttl"
        if self.format is None and suffix not in EXPORT_FORMATS:
            raise InputError(
                f"{path}: give a format, or end the name in {', '.join(EXPORT_FORMATS)}."
            )
        name = (self.format or EXPORT_FORMATS[suffix]).lower().replace("-", "").replace("/", "")
        if (name := _ALSO_CALLED.get(name, name)) not in EXPORT_FORMATS.values():
            raise unknown("export format", name, EXPORT_FORMATS.values())
        if self.base and name not in dumps.SYNTAXES:
            raise InputError(f"A base is for RDF. The format {name} has no IRIs.")
        if name in dumps.SYNTAXES and (self.words or self.dimension):
            raise InputError(
                "RDF holds everything. Choose csv for words alone, or for one dimension."
            )
        version = database.snapshot().catalog.find(self.lexicon)
        if self.dimension and self.dimension.lower() not in version.dimensions:
            raise unknown("dimension", self.dimension, version.dimensions)
        if name == "vader" and not self.dimension and len(version.dimensions) > 1:
            raise InputError(
                f"VADER has one dimension. Choose with --dimension from: "
                f"{', '.join(version.dimensions)}."
            )
        if path:
            _spare_the_source(database, self.lexicon, path)
        return name

    def write(self, database: Database, stream: BinaryIO, name: str) -> None:
        """Serialise the lexicon in a checked format."""
        snapshot = database.snapshot()
        version = snapshot.catalog.find(self.lexicon)
        if name in dumps.SYNTAXES:
            base = iris.chosen_base(self.base) or iris.BASE
            dumps.dump(snapshot, version, stream, dumps.SYNTAXES[name], base, private=self.private)
            if not self.private:
                privacy.warn_of_omission(snapshot, [version])
            return
        only = {"dimension": self.dimension} if self.dimension else {}
        by_sense = name in _TABLES and not self.words
        table = query(database, "sense-values" if by_sense else "word-values", only, [str(version)])
        if name == "xlsx":
            _write_workbook(table, stream)
        elif name == "parquet":
            table.to_frame().write_parquet(stream)
        elif name == "csv":
            write_csv(table, text := io.StringIO())
            stream.write(text.getvalue().encode())
        else:
            from affectkg.formats.word_list_output import dic_text, vader_text

            root = snapshot.root(version)
            scores = [
                (term, dimension, score) for term, dimension, score, *_ in table.rows if score
            ]
            if root.text(LIME.language) == "en" and reader.is_computed(
                root.node(PROV.wasGeneratedBy)
            ):
                scores = _with_inflections(scores)
            if name == "dic":
                _report_covered(table, [term for term, _, _ in scores])
            model = snapshot.model(version)
            stream.write(
                (vader_text(scores) if name == "vader" else dic_text(scores, model)).encode()
            )


def _report_covered(table: Table, listed: list[str]) -> None:
    """The format has no way to take a word out of a wildcard."""
    stems = tuple(term[:-1] for term in listed if term.endswith("*"))
    origin = table.columns.index("origin")
    rejected = {row[0] for row in table.rows if row[origin] == Origin.REVIEWED.label} - set(listed)
    if covered := sorted(term for term in rejected if term.startswith(stems)):
        warn(f"In a .dic file, wildcards still match the rejected {', '.join(covered[:10])}.")


def _with_inflections(scores: list[tuple[str, str, float]]) -> list[tuple[str, str, float]]:
    """The tools that read these formats match words as they are written."""
    import polars as pl

    from affectkg.sources.wordnet.tables import load_wordnet

    table = pl.DataFrame(
        scores, {"term": pl.String, "dimension": pl.String, "score": pl.Float64}, orient="row"
    )
    forms = (
        load_wordnet()
        .inflected_forms(table["term"])
        .join(table, left_on="form", right_on="term", how="anti")
    )
    more = forms.filter(~pl.col("form").str.contains(" ")).join(table, on="term")
    return scores + more.select("form", "dimension", "score").rows()


def _write_workbook(table: Table, stream: BinaryIO) -> None:
    import xlsxwriter

    if len(table.rows) >= 2**20:
        raise InputError(
            f"A sheet cannot hold {len(table.rows):,} rows. Export CSV, or one --dimension."
        )
    plain = dict.fromkeys(["strings_to_formulas", "strings_to_urls"], False)
    with xlsxwriter.Workbook(stream, plain | {"constant_memory": True}) as book:
        sheet = book.add_worksheet("lexicon")
        sheet.freeze_panes(1, 1)
        sheet.set_column(0, 0, 24)
        sheet.write_row(0, 0, table.columns, book.add_format({"bold": True}))
        for number, row in enumerate(table.rows, 1):
            for column, cell in enumerate(row):  # `write` would take "{=1}" for a formula
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell)


def _spare_the_source(database: Database, lexicon: str, path: Path) -> None:
    """A lexicon is named after the file that it came from, so exporting to that is an easy slip."""
    if not path.is_file():
        return

    from affectkg.formats.seeds import read_seeds
    from affectkg.resources import fingerprint

    versions = {cell for row in query(database, "resources", {}, [lexicon]).rows for cell in row}
    if fingerprint([path]) in versions:
        raise InputError(f"{lexicon} was made from {path}. Export to another file.")
    if path.stat().st_size > _LARGEST_SEED_FILE:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            seeds = read_seeds(path, {})[1]
    except InputError:
        return
    own = {row[2] for row in query(database, "seeds", {}, [lexicon]).rows}
    # An earlier export has the seeds too, among many more.
    if 2 * len(own & {seed.term for seed in seeds}) > len({seed.term for seed in seeds}) and not (
        path.read_bytes().startswith(b"term,dimension,value,confidence,origin")
    ):
        raise InputError(f"{path} holds seeds of {lexicon}. Export to another file.")
