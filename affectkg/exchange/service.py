"""Importing and exporting lexicons: this feature's part of `Store`."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from affectkg._support.atomic_files import replacing
from affectkg.core.table import Table
from affectkg.core.version import Version
from affectkg.exchange.export_checks import check_not_the_source, check_options
from affectkg.exchange.export_formats import format_named, format_of_file
from affectkg.exchange.export_writers import Export
from affectkg.lexicons.service import Service
from affectkg.querying import running
from affectkg.rdf.iris import chosen_base


class ExchangeService(Service):
    """Importing and exporting lexicons."""

    def import_lexicon(self, path: str | PathLike[str], *, name: str, **about: Any) -> Version:
        """Store a lexicon from a file, zipped or not, as the next version of `name`.

        Args:
            path: The file. A well-known format needs nothing more.
            name: What to call the lexicon.
            about: `format`, `language`, `title`, `licence`, `member`, `encoding` and `sheet`, as
                the command has them. `columns` maps dimensions to the file's names for them, and
                `scales` maps them, or "" for all, to text such as "1..9".
        """
        from affectkg.exchange import importing

        return importing.import_lexicon(self._database, importing.Source(Path(path), **about), name)

    def export(
        self,
        lexicon: str | Version,
        path: str | PathLike[str] | BinaryIO,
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
            path: Where to write it, or an open binary stream.
            format: A format of the command `export`. By default, the ending of `path` tells.
                A stream gets Turtle, or CSV with `words`.
            words: In a table, write a row for each word rather than for each sense.
            base: In RDF, the address to put the lexicon's IRIs under.
            dimension: Outside RDF, write only this dimension.
            with_private: In RDF, also write sentences of the corpus, and who reviewed and why.
        """
        stored = self.open(lexicon)

        def query(name: str, parameters: Mapping[str, str]) -> Table:
            return running.query(self._database, name, parameters, [str(stored)])

        export = Export(
            lexicon=stored,
            query=query,
            words=words,
            base=base,
            dimension=dimension,
            with_private=with_private,
        )
        if format:
            chosen = format_named(format)
        elif isinstance(path, str | PathLike):
            chosen = format_of_file(Path(path))
        else:
            chosen = format_named("csv" if words else "turtle")
        check_options(export, chosen)
        if chosen.kind == "rdf":
            export = replace(export, base=chosen_base(base))
        if isinstance(path, str | PathLike):
            check_not_the_source(export, Path(path))
            with replacing(Path(path)) as stream:
                chosen.write(export, stream)
        else:
            chosen.write(export, path)
