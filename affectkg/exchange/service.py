"""Importing and exporting lexicons: this feature's part of `Store`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from affectkg._support.atomic_files import replacing
from affectkg._support.progress import progress
from affectkg.core.version import Version
from affectkg.curation.service import store_export
from affectkg.exchange.export_checks import check_not_the_source, check_options
from affectkg.exchange.export_formats import format_named, format_of_file
from affectkg.exchange.export_writers import Export
from affectkg.lexicons.attribution import requested_attribution
from affectkg.lexicons.saving import store_reviewed
from affectkg.lexicons.service import Service
from affectkg.rdf import own_exports
from affectkg.rdf.attribution import NOT_SAID, attributed_export
from affectkg.rdf.iris import chosen_base
from affectkg.storage.catalog import check_name


class ExchangeService(Service):
    """Importing and exporting lexicons."""

    def import_lexicon(
        self,
        path: str | PathLike[str] | Sequence[str | PathLike[str]],
        *,
        name: str,
        format: str | None = None,
        columns: Mapping[str, str] | None = None,
        scales: Mapping[str, str] | None = None,
        language: str | None = None,
        title: str | None = None,
        creator: str | None = None,
        licence: str | None = None,
        member: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Version:
        """Store a lexicon from a file as the next version of `name`, whose reviews are kept.

        Args:
            path: The file, zipped or not. A well-known format needs nothing more. For a lexicon
                that comes in several files, give a list of them, their folder or their zip.
            name: What to call the lexicon.
            format: A format of the command `import`. By default, the content tells.
            columns: The dimensions to read, each with the file's name for it.
            scales: The scale of each dimension, or under "" of all, as text such as "1..9".
            language: Its tag. The default is what the format or file says, else English.
            title: What the source is called.
            creator: Who makes the lexicon: a name or an IRI. Later versions inherit it.
            licence: The licence of the source and of the lexicon: an IRI, or a name such as
                CC-BY-4.0. The lexicon's is inherited too.
            member: The one file to take from a zip or folder.
            encoding: The file's encoding, if that is not UTF-8 or UTF-16.
            sheet: The sheet of a workbook with several.
        """
        from affectkg.exchange.importing import imported_lexicon
        from affectkg.sources.rating_files import RatingSource

        check_name(name)
        attribution = requested_attribution(creator, licence)
        state = self.state()  # an unusable store should fail before the long steps
        paths = [path] if isinstance(path, str | PathLike) else path
        source = RatingSource(
            [Path(one) for one in paths],
            format=format,
            columns=columns or {},
            scales=scales or {},
            language=language,
            title=title,
            licence=attribution.licence,
            member=member,
            encoding=encoding,
            sheet=sheet,
        )
        with progress(f"Reading {source.file_names}"):
            content = source.read()
        if isinstance(content, bytes):
            lines, dimensions = own_exports.adopted(content, name, str(source))
            del content  # to spare memory
            inherited = state.open(name).graph.attribution if name in state.current else NOT_SAID
            lines = attributed_export(name, lines, given=attribution, inherited=inherited)
            return store_export(self._database, name, lines, dimensions)
        lexicon = imported_lexicon(source, content)
        return store_reviewed(self._database, name, lexicon, attribution=attribution)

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
