"""Importing and exporting lexicons: this feature's part of `Store`."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from affectkg._support.atomic_files import replacing
from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.curation.service import store_export
from affectkg.exchange.export_checks import check_not_the_source, check_options
from affectkg.exchange.export_formats import format_named, format_of_file
from affectkg.exchange.export_writers import Export
from affectkg.formats.tables.sources import TableSource
from affectkg.lexicons.arguments import Pairs, as_rating_columns, as_scales
from affectkg.lexicons.attribution import requested_attribution
from affectkg.lexicons.saving import store_reviewed
from affectkg.lexicons.service import Service
from affectkg.rdf import own_exports, rdflib_graphs
from affectkg.rdf.attribution import NOT_SAID, attributed_export
from affectkg.rdf.iris import chosen_base
from affectkg.storage.catalog import check_name

if TYPE_CHECKING:
    import rdflib


class ExchangeService(Service):
    """Importing and exporting lexicons."""

    def import_lexicon(
        self,
        path: "TableSource | Iterable[Any] | Mapping[str, Any] | rdflib.Graph",
        *,
        name: str,
        format: str | None = None,
        columns: Pairs = None,
        scales: Pairs = None,
        language: str | None = None,
        title: str | None = None,
        creator: str | None = None,
        licence: str | None = None,
        member: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Store a file or data as the next version of `name`, whose reviews are kept.

        Args:
            path: The file, zipped or not. A well-known format needs nothing more. For a lexicon
                that comes in several files, give a list of them, their folder or their zip.
                In the place of a file, give a data frame, an rdflib graph, a mapping from terms
                to values, or rows such as `("good", "valence", 0.8)`.
            name: What to call the lexicon.
            format: A format of the command `import`. By default, the content tells.
            columns: Read only these columns: their names, or a mapping from dimensions to them.
            scales: The scale of the numbers, such as "1..9": one for all, or by dimension.
            language: Its tag. The default is what the format or file says, else English.
            title: What the source is called.
            creator: Who makes the lexicon: a name or an IRI. Later versions inherit it.
            licence: The licence of the source and of the lexicon: an IRI, or a name such as
                CC-BY-4.0. The lexicon's is inherited too.
            member: The one file to take from a zip or folder.
            encoding: The file's encoding, if that is not UTF-8 or UTF-16.
            sheet: The sheet of a workbook with several.
        """
        from affectkg.exchange.given_data import as_files
        from affectkg.exchange.importing import imported_lexicon
        from affectkg.sources.rating_files import RatingSource

        check_name(name)
        attribution = requested_attribution(creator, licence)
        state = self.state()  # an unusable store should fail before the long steps
        graph = rdflib_graphs.as_ntriples(path) if rdflib_graphs.is_graph(path) else None
        with as_files(path if graph is None else []) as paths:
            source = RatingSource(
                paths,
                format=format,
                columns=as_rating_columns(columns),
                scales=as_scales(scales),
                language=language,
                title=title,
                licence=attribution.licence,
                member=member,
                encoding=encoding,
                sheet=sheet,
                graph=graph,
            )
            with progress(f"Reading {source.file_names}"):
                content = source.read()
            if not isinstance(content, bytes):
                lexicon = imported_lexicon(source, content)
                return store_reviewed(self._database, name, lexicon, attribution=attribution)
        lines, dimensions = own_exports.adopted(content, name, str(source))
        del content  # to spare memory
        inherited = state.open(name).graph.attribution if name in state.current else NOT_SAID
        lines = attributed_export(name, lines, given=attribution, inherited=inherited)
        return store_export(self._database, name, lines, dimensions)

    def graph(
        self, lexicon: str | Version, *, base: str | None = None, with_private: bool = False
    ) -> "rdflib.Graph":
        """Give a lexicon as an rdflib graph, with the usual prefixes bound.

        It is a copy of what `export` writes. To store a changed one, give it to `import_lexicon`.

        Args:
            lexicon: Which one.
            base: The address to put the lexicon's IRIs under. By default, `AFFECTKG_BASE`.
            with_private: Also give sentences of the corpus, and who reviewed and why.
        """
        stream = io.BytesIO()
        self.export(lexicon, stream, format="ntriples", base=base, with_private=with_private)
        return rdflib_graphs.as_graph(stream.getvalue())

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
        export = Export(
            lexicon=self.open(lexicon),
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
