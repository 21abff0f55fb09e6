"""Growing seeds into a lexicon: this feature's part of `Store`."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg.core.version import Version
from affectkg.expansion import growing
from affectkg.lexicons.arguments import as_list
from affectkg.lexicons.service import Service

if TYPE_CHECKING:
    from affectkg.formats.seeds import SeedSource


class ExpansionService(Service):
    """Growing seeds into a lexicon."""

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
        return growing.expand(
            self._database,
            seeds,
            name,
            size=size,
            method=method,
            senses=senses,
            settings=settings,
            sheet=sheet,
            encoding=encoding,
            sources=as_list(sources),
            corpus=[Path(corpus)] if corpus else [],
            text_column=text_column,
            vectors=Path(vectors) if vectors else None,
            encoder=encoder,
            wordnet=str(wordnet) if wordnet else None,
            language=language,
        )

    def expand_again(self, lexicon: str | Version) -> Version:
        """Repeat a lexicon's expansion from its own record, steered by all of its reviews."""
        return growing.expand_again(self._database, str(lexicon))
