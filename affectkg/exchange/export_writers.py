"""A writer for each export format. `--help` imports this, so heavy libraries are loaded late."""

import io
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO

from affectkg.core.table import Table
from affectkg.errors import warn
from affectkg.formats import output, workbook_output

if TYPE_CHECKING:
    from affectkg.lexicons.stored import StoredLexicon

Scores = list[tuple[str, str, float]]
"""Terms, each with a dimension and a score on it."""
_VADER_MAXIMUM = 4
_REPORTED_TERMS = 10


@dataclass(frozen=True, kw_only=True)
class Export:
    """What to write. `Store.export` explains the options."""

    lexicon: "StoredLexicon"
    words: bool
    base: str | None
    dimension: str | None
    with_private: bool

    def word_values(self) -> Table:
        """List a row for each word and dimension."""
        return self._values("word-values")

    def table(self) -> Table:
        """List a row for each sense, or for each word if that was asked for."""
        return self.word_values() if self.words else self._values("sense-values")

    def _values(self, query: str) -> Table:
        from affectkg.querying.service import run_named_query

        parameters = {"dimension": self.dimension} if self.dimension else {}
        values = run_named_query(self.lexicon, query, parameters)
        if self.lexicon.model.topical_dimensions:
            return values
        # The last column is the relevance, which only a topical dimension has.
        return Table(values.columns[:-1], [row[:-1] for row in values.rows])


def write_rdf(export: Export, stream: BinaryIO, *, syntax: str) -> None:
    """Write the whole version, and say what is left out as private."""
    graph = export.lexicon.graph
    graph.dump(stream, syntax, base=export.base, private=export.with_private)
    if not export.with_private and (notice := graph.omission_notice()):
        warn(notice)


def write_csv(export: Export, stream: BinaryIO) -> None:
    """Write the values as CSV."""
    text = io.StringIO()
    output.write_csv(export.table(), text)
    stream.write(text.getvalue().encode())


def write_parquet(export: Export, stream: BinaryIO) -> None:
    """Write the values as Parquet."""
    export.table().to_frame().write_parquet(stream)


def write_workbook(export: Export, stream: BinaryIO) -> None:
    """Write the values as one sheet, in which text is always a text cell."""
    workbook_output.write_workbook({"lexicon": export.table()}, stream)


def write_vader(export: Export, stream: BinaryIO) -> None:
    """Write scores on VADER's scale. There are no raters here, so their columns are empty."""
    scores = sorted(_scores_of_forms(export.lexicon, export.word_values()))
    lines = (f"{term}\t{_VADER_MAXIMUM * score:.6g}\t0\t[]\n" for term, _, score in scores)
    stream.write("".join(lines).encode())


def write_dic(export: Export, stream: BinaryIO) -> None:
    """Write a LIWC category for each pole. The format has no place for strength."""
    values = export.word_values()
    model = export.lexicon.model
    numbers = {pole: number for number, pole in enumerate(model.pole_labels, 1)}
    number_of_side = {
        (dimension.name, sign > 0): numbers[model.pole_label(dimension, sign)]
        for dimension in model.dimensions
        for sign in (1, -1)
    }
    categories = defaultdict(set)
    for term, dimension, score in _scores_of_forms(export.lexicon, values):
        categories[term].add(number_of_side[dimension, score > 0])
    _warn_of_rejected_under_wildcards(values, set(categories))

    lines = ["%", *(f"{number}\t{pole.replace(' ', '_')}" for pole, number in numbers.items()), "%"]
    for term in sorted(categories):
        lines.append("\t".join([term, *map(str, sorted(categories[term]))]))
    stream.write("".join(f"{line}\n" for line in lines).encode())


def _warn_of_rejected_under_wildcards(values: Table, listed: set[str]) -> None:
    """A .dic file has no way to take a word out of a wildcard."""
    from affectkg.core.lexicon import Origin

    stems = tuple(term[:-1] for term in listed if term.endswith("*"))
    origin = values.columns.index("origin")
    rejected = {row[0] for row in values.rows if row[origin] == Origin.REVIEWED.label} - listed
    if covered := sorted(term for term in rejected if term.startswith(stems)):
        shown = ", ".join(covered[:_REPORTED_TERMS])
        warn(f"In a .dic file, wildcards still match the rejected {shown}.")


def _scores_of_forms(lexicon: "StoredLexicon", values: Table) -> Scores:
    """List the scores other than zero, for tools that match words only as they are written.

    A computed English lexicon holds lemmas, so their inflected forms are added.
    """
    scores = [(term, dimension, score) for term, dimension, score, *_ in values.rows if score]
    if lexicon.language != "en" or not lexicon.is_computed:
        return scores

    import polars as pl

    from affectkg.sources.wordnet.tables import load_wordnet

    schema = {"term": pl.String, "dimension": pl.String, "score": pl.Float64}
    lemmas = pl.DataFrame(scores, schema, orient="row")
    forms = load_wordnet().inflected_forms(lemmas["term"])
    unlisted = forms.join(lemmas, left_on="form", right_on="term", how="anti")
    inflected = unlisted.filter(~pl.col("form").str.contains(" ")).join(lemmas, on="term")
    return scores + inflected.select("form", "dimension", "score").rows()
