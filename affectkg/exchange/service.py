"""Importing and exporting lexicons: this feature's part of `Store`."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg._support.atomic_files import replacing
from affectkg.core.version import Version
from affectkg.exchange import exporting
from affectkg.lexicons.service import Service

if TYPE_CHECKING:
    pass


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
