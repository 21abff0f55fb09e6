"""The Python face of affectkg."""

import builtins
import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from affectkg.errors import InputError
from affectkg.explanation import Explanation
from affectkg.files import replacing
from affectkg.graph.catalog import Version
from affectkg.graph.validation import Report
from affectkg.library import curating, estimating, exporting, operations, safekeeping, versioning
from affectkg.scoring.options import Options
from affectkg.table import Table

if TYPE_CHECKING:
    from affectkg.audit.findings import Audit
    from affectkg.formats.documents import Reading
    from affectkg.formats.seeds import SeedSource
    from affectkg.library.scorer import Scorer
    from affectkg.library.tracking import Tracking

_SCORERS_KEPT = 8


class Store:
    """A folder of lexicons, safe to share between threads and processes.

    A `lexicon` argument is a name (its current version), `name@number` or a `Version`.
    A mistake raises an `AffectError` and leaves the store unchanged. What a call leaves
    out is reported as an `AffectWarning`.

    Args:
        folder: A folder, or the address of a SPARQL server. By default `AFFECTKG_STORE`, else a
            folder among the user's data.
    """

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self._database = operations.open_database(folder)
        database = self._database
        self._scorers = functools.lru_cache(_SCORERS_KEPT)(
            lambda version, _content, options: operations.scorer(database, version, options)
        )

    def expand(
        self,
        seeds: "SeedSource",
        *,
        name: str,
        size: int | None = None,
        corpus: str | PathLike[str] | None = None,
        text_column: str | None = None,
        sources: str | Sequence[str] = (),
        method: str = "diffusion",
        senses: str | None = None,
        vectors: str | PathLike[str] | None = None,
        encoder: str | None = None,
        wordnet: str | PathLike[str] | None = None,
        language: str | None = None,
        settings: Mapping[str, float] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Grow seeds into a lexicon, and store it as the next version of `name`.

        Args:
            seeds: A built-in model's name, a seed file, a mapping or list shaped like a YAML
                seed file, or a data frame shaped like a CSV one.
            name: What to call the lexicon.
            size: Keep this many entries, seeds included, rather than all confident ones.
            corpus: A file or folder of texts from the domain.
            text_column: The corpus's column or field of text, if it is not clear.
            sources: Graphs to draw on: `conceptnet` or `wikidata`, each perhaps with `=FILE`
                or `=URL`. `wordnet` leaves out the graphs that were added as resources.
            method: `diffusion`, or `proximity` for the published method.
            senses: How a seed's senses are chosen: `agreement`, `cluster`, `fixed` or `all`.
            vectors: A word2vec, GloVe or fastText file.
            encoder: A transformers model's name or folder.
            wordnet: A WN-LMF or OMW file, a database folder, or a lexicon that `wn` has.
            language: The wordnet's language, if it has several or does not say.
            settings: Other parameters of the method, by name.
            encoding: The files' encoding, if not UTF-8, UTF-16 or Windows-1252.
            sheet: The sheet of a workbook that has several.
        """
        return operations.expand(
            self._database,
            seeds,
            name,
            size=size,
            method=method,
            senses=senses,
            settings=settings,
            sheet=sheet,
            encoding=encoding,
            sources=_listed(sources),
            corpus=[Path(corpus)] if corpus else [],
            text_column=text_column,
            vectors=Path(vectors) if vectors else None,
            encoder=encoder,
            wordnet=str(wordnet) if wordnet else None,
            language=language,
        )

    def expand_again(self, lexicon: str | Version) -> Version:
        """Repeat a lexicon's expansion from its own record, steered by all of its reviews."""
        return operations.expand_again(self._database, str(lexicon))

    def propagate(
        self,
        labels: str | PathLike[str],
        *,
        name: str,
        method: str = "kernel",
        wordnet: str | PathLike[str] | None = None,
        encoder: str | None = None,
        **about: Any,
    ) -> Version:
        """Label a whole wordnet from a file of many ratings. `evaluate` gives its own report.

        `method` may be `hsse`. `wordnet` and `encoder` are as for `expand`, and `about` as for
        `import_lexicon`.
        """
        from affectkg.library import importing, propagating

        source, chosen = importing.Source(Path(labels), **about), str(wordnet) if wordnet else None
        return propagating.propagate(
            self._database, source, name, method=method, wordnet=chosen, encoder=encoder
        )

    def translate(
        self,
        lexicon: str | Version,
        *,
        name: str,
        wordnet: str | PathLike[str] | None = None,
        language: str | None = None,
    ) -> Version:
        """Carry a lexicon to another language or release of a wordnet, through ILI."""
        from affectkg.library import propagating

        chosen = str(wordnet) if wordnet else None
        return propagating.translate(self._database, str(lexicon), name, chosen, language)

    def rate(
        self,
        lexicon: str | Version,
        terms: Iterable[str | None] = (),
        *,
        synsets: Iterable[str] = (),
    ) -> pl.DataFrame:
        """Give a value on each dimension for any terms, in the lexicon or not, in their order.

        With `synsets`, rate WordNet 3.0 synsets; with both, each pair is one sense.
        """
        given = {"term": _cells(terms), "synset": _cells(synsets)}
        if all(given.values()) and len(given["term"]) != len(given["synset"]):
            raise InputError("Give as many synsets as terms: each pair is one sense.")
        columns = {name: cells for name, cells in given.items() if cells} or {"term": []}
        items = Table(builtins.list(columns), builtins.list(zip(*columns.values(), strict=True)))
        frame = estimating.rate(self._database, str(lexicon), items).to_frame()
        return frame.cast({c: pl.String if c in columns else pl.Float64 for c in frame.columns})

    def evaluate(
        self,
        lexicon: str | Version,
        gold: str | PathLike[str] | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> pl.DataFrame:
        """Measure each dimension against a gold file or, with none, by leaving seeds out.

        `columns` gives the gold file's name for a dimension, where that differs.
        """
        path = Path(gold) if gold else None
        return estimating.evaluate(
            self._database, str(lexicon), path, columns or {}, encoding=encoding, sheet=sheet
        ).to_frame()

    def explain(self, lexicon: str | Version, term: str) -> Explanation:
        """Give a term's senses, values, shares and paths to the seeds. Print it for a tree."""
        return operations.explain(self._database, str(lexicon), term)

    def scorer(
        self,
        lexicon: str | Version,
        *,
        mode: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
        encoder: str | None = None,
    ) -> "Scorer":
        """Make a lexicon ready to score texts one by one, with every match.

        Args:
            lexicon: What to score with.
            mode: `lexical`, `syntactic` or `contextual`.
            reasoning: Rate words that the lexicon lacks. By default, in the contextual mode.
            lemmas: Match inflected forms.
            rules: Apply negation, modifiers and contrast.
            skip_quotes: Leave out what is in quotation marks.
            grammar: Grammar files, or languages of built-in ones, in place of the default.
            encoder: A transformers model for the contextual mode.
        """
        lists = (grammar,) if isinstance(grammar, str | PathLike) else tuple(grammar)
        options = Options(mode, reasoning, lemmas, rules, skip_quotes, lists, encoder)
        version = self._database.snapshot().catalog.find(str(lexicon))
        if lists:  # a file may have been edited
            return operations.scorer(self._database, str(version), options)
        return self._scorers(str(version), version.content_hash, options)

    def score(
        self,
        lexicon: str | Version,
        texts: Any,
        *,
        by: str = "text",
        out: str | PathLike[str] | None = None,
        format: str | None = None,
        scheduler: str | None = None,
        **choices: Any,
    ) -> pl.DataFrame:
        """Score many texts, keeping their order and their other columns.

        Args:
            lexicon: What to score with.
            texts: A string or strings, a polars or pandas frame, or `Path`s of files or folders.
            by: Give a row for each `text`, `sentence` or `match`.
            out: Stream the results into this file. The frame that is returned is then empty.
            format: `csv`, `json`, `jsonl`, `parquet` or `turtle`. By default, `out` tells.
            scheduler: The address of a Dask scheduler to work on.
            choices: Those of `scorer`; and `text_column`, `input_format`, `per`, `header`,
                `encoding` and `sheet`, as the command has them.
        """
        from affectkg.library import batches

        source = batches.Texts(texts, _reading(choices))
        scoring = batches.Scoring(self.scorer(lexicon, **choices), source, by, scheduler)
        if out is None:
            return pl.concat(scoring.frames())
        chosen = batches.output_format(format, Path(out), source.files)
        with replacing(Path(out)) as stream:
            scoring.write(stream, chosen)
        return pl.DataFrame()

    def track(
        self,
        lexicon: str | Version,
        texts: Any,
        *,
        date_column: str = "date",
        brands: Sequence[str] | Mapping[str, Sequence[str]] = (),
        brand_column: str | None = None,
        period: str | None = None,
        sentiment: str | Version | None = None,
        dimension: str | None = None,
        counts_as: str | None = None,
        indicators: str | PathLike[str] | None = None,
        weights: Mapping[str, float] | None = None,
        date_order: str | None = None,
        scheduler: str | None = None,
        **choices: Any,
    ) -> "Tracking":
        """Measure communication success over time, in a data frame or in files of dated texts.

        The arguments are the options of the command `track`. `brands` lists names, or maps each
        brand to its other names. `choices` are as for `score`.
        """
        from affectkg.library import batches, tracking

        plan = tracking.Plan(
            date_column=date_column,
            brands=brands,
            brand_column=brand_column,
            period=period,
            sentiment=str(sentiment) if sentiment else None,
            dimension=dimension,
            counts_as=counts_as,
            indicators=Path(indicators) if indicators else None,
            weights=weights or {},
            date_order=date_order,
            encoding=choices.get("encoding"),
            scheduler=scheduler,
        )
        reading = _reading(choices, date_column)
        source = batches.Texts(Path(texts) if isinstance(texts, str) else texts, reading)
        return tracking.track(self._database, str(lexicon), source, plan, Options(**choices))

    def query(
        self,
        query: str | Path,
        /,
        *,
        lexicon: str | Version | Sequence[str] = (),
        federate: bool = False,
        **parameters: str | float,
    ) -> pl.DataFrame:
        """Run a named query, a `.rq` file or SPARQL text, on every lexicon or on those named."""
        return operations.query(
            self._database,
            query,
            parameters,
            [str(one) for one in _listed(lexicon)],
            federate=federate,
        ).to_frame()

    def validate(self, target: str | Version | Path, *, engine: str = "fast") -> Report:
        """Check a lexicon or an RDF file against the shapes, with `fast` or `pyshacl`."""
        return operations.validate(
            self._database, str(target) if isinstance(target, Version) else target, engine
        )

    def audit(
        self,
        lexicon: str | Version,
        *,
        replay: bool = False,
        html: str | PathLike[str] | None = None,
    ) -> "Audit":
        """Check a lexicon's integrity and advise on it, perhaps writing a report to `html`."""
        from affectkg.library import auditing
        from affectkg.pages.report import save_report

        result = auditing.audit(self._database, str(lexicon), replay=replay)
        if html:
            save_report(result, Path(html))
        return result

    def review(
        self,
        lexicon: str | Version,
        term: str,
        decision: str,
        *,
        values: Mapping[str, float] | float | None = None,
        dimensions: str | Sequence[str] = (),
        synset: str = "",
        other: str = "",
        number: int = 0,
        author: str = "",
        reason: str = "",
    ) -> Version:
        """Store one decision as the next version. One that changes nothing only gives a warning.

        Args:
            lexicon: What to review.
            term: A word or phrase. To undo the last review of any, "".
            decision: `accept`, `reject`, `set`, `block` or `undo`.
            values: What to set, by dimension; one number if there is one dimension.
            dimensions: Accept or reject only on these.
            synset: Decide only on this sense.
            other: The word or synset at the other end of the edge to block.
            number: The review to undo. By default, the term's last.
            author: Who decides. By default, `AFFECTKG_AUTHOR`.
            reason: Why.
        """
        scores = {"": values} if isinstance(values, int | float) else values or _listed(dimensions)
        asked = curating.request(decision, term, synset, scores, other, number)
        return curating.review(self._database, str(lexicon), [asked], author=author, reason=reason)[
            0
        ]

    def review_file(
        self,
        lexicon: str | Version,
        path: str | PathLike[str],
        *,
        author: str = "",
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Store a spreadsheet of decisions as one version, all or none."""
        asked = curating.read_sheet(
            self._database, str(lexicon), Path(path), encoding=encoding, sheet=sheet
        )
        return curating.review(self._database, str(lexicon), asked, author=author)[0]

    def reviews(self, lexicon: str | Version) -> pl.DataFrame:
        """List the decisions on a lexicon, oldest first."""
        return curating.log(self._database, str(lexicon)).to_frame()

    def suggest(self, lexicon: str | Version, count: int = 50) -> pl.DataFrame:
        """List the entries that are most worth a review."""
        return curating.suggest(self._database, str(lexicon), count).to_frame()

    def diff(
        self, old: str | Version, new: str | Version | None = None, *, least: float = 0
    ) -> pl.DataFrame:
        """List what changed and why. One lexicon alone is compared with its version before."""
        from affectkg.library import comparing

        snapshot = self._database.snapshot()
        return comparing.differences(
            snapshot, *comparing.pair(snapshot, str(old), str(new or "")), least
        )

    def rollback(self, lexicon: str | Version) -> Version:
        """Make `name@number` the current version again, as a new version."""
        return versioning.roll_back(self._database, str(lexicon))

    def import_lexicon(self, path: str | PathLike[str], *, name: str, **about: Any) -> Version:
        """Store a lexicon from a file, zipped or not, as the next version of `name`.

        Args:
            path: The file. A well-known format needs nothing more.
            name: What to call the lexicon.
            about: `format`, `language`, `title`, `licence`, `member`, `encoding` and `sheet`, as
                the command has them. `columns` maps dimensions to the file's names for them, and
                `scales` maps them, or "" for all, to text such as "1..9".
        """
        from affectkg.library import importing

        return importing.import_lexicon(self._database, importing.Source(Path(path), **about), name)

    def export(
        self,
        lexicon: str | Version,
        path: str | PathLike[str],
        *,
        format: str | None = None,
        words: bool = False,
        base: str | None = None,
        dimension: str | None = None,
        with_private: bool = False,
    ) -> None:
        """Write a lexicon to a file, which is replaced only when the export is complete.

        Args:
            lexicon: What to export.
            path: Where to write it.
            format: A format of the command `export`. By default, the ending of `path` tells.
            words: In a table, write a row for each word rather than for each sense.
            base: In RDF, the address to put the lexicon's IRIs under.
            dimension: Outside RDF, write only this dimension.
            with_private: In RDF, also write sentences of the corpus, and who reviewed and why.
        """
        export = exporting.Export(str(lexicon), format, words, base, dimension, with_private)
        chosen = export.checked_format(self._database, Path(path))
        with replacing(Path(path)) as stream:
            export.write(self._database, stream, chosen)

    def publish(
        self,
        lexicons: str | Version | Sequence[str],
        out: str | PathLike[str],
        *,
        base: str | None = None,
        with_private: bool = False,
    ) -> int:
        """Write a static site for the address `base`, and count its pages.

        With `with_private`, it also has sentences of the corpus, and who reviewed and why.
        """
        from affectkg.library import publishing

        names = [str(one) for one in _listed(lexicons)]
        return publishing.publish(self._database, names, base, Path(out), private=with_private)

    def backup(self, path: str | PathLike[str]) -> builtins.list[Version]:
        """Write every version of every lexicon to a .nq or .nq.gz file. Returns the versions."""
        with replacing(Path(path)) as stream:
            return safekeeping.back_up(self._database, stream, Path(path))

    def restore(self, path: str | PathLike[str]) -> builtins.list[Version]:
        """Add the lexicons of a backup. Returns the versions that were new to the store."""
        return safekeeping.restore(self._database, Path(path))

    def list(self, *, versions: bool = False) -> pl.DataFrame:
        """List the lexicons, or with `versions` every version of them."""
        return operations.listing(self._database, versions=versions).to_frame()

    def remove(self, lexicon: str | Version) -> builtins.list[Version]:
        """Delete a lexicon with all of its versions, or one version. Returns what went."""
        return operations.remove(self._database, str(lexicon))


def _reading(choices: dict[str, Any], *headings: str) -> "Reading":
    """Take the choices that are about reading out of all the choices."""
    from affectkg.formats.documents import Reading

    names = {field.name for field in fields(Reading)} & choices.keys()
    return Reading(**{name: choices.pop(name) for name in names}, other_headings=headings)


def _listed(items: Iterable[Any] | Version) -> list[Any]:
    """Take a lone string as one item, not as its letters."""
    return [items] if isinstance(items, str | Version) else list(items)


def _cells(items: Iterable[Any]) -> list[str | None]:
    """List texts. NaN, which pandas has for an empty cell, is taken as None."""
    cells = [None if isinstance(item, float) and item != item else item for item in _listed(items)]
    if not all(cell is None or isinstance(cell, str) for cell in cells):
        raise InputError("Give terms and synsets as strings, in a list or one column of a frame.")
    return cells
