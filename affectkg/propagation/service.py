"""Labelling a whole wordnet, and translating a lexicon: this feature's part of `Store`."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg.core.version import Version
from affectkg.lexicons.service import Service

if TYPE_CHECKING:
    pass


class PropagationService(Service):
    """Labelling a whole wordnet, and translating a lexicon."""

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
        from affectkg.exchange import importing
        from affectkg.propagation import propagating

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
        from affectkg.propagation import propagating

        chosen = str(wordnet) if wordnet else None
        return propagating.translate(self._database, str(lexicon), name, chosen, language)
