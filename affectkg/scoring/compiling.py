"""Turning a stored lexicon into what scoring needs. The result is cached by its content."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.progress import progress
from affectkg.core.ratings import Ratings
from affectkg.core.version import Version
from affectkg.embeddings import Encoder
from affectkg.embeddings.encoder import MiniLM
from affectkg.embeddings.transformer import Transformer
from affectkg.errors import InputError
from affectkg.rating.estimating import with_reasoning
from affectkg.rdf import reader
from affectkg.rdf.iris import digest
from affectkg.rdf.vocabulary import LIME, PROV
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.options import Options
from affectkg.scoring.probe import Probe, fit_probe
from affectkg.storage.snapshot import Snapshot

if TYPE_CHECKING:
    from affectkg.core.model import Model

_FORMAT = 3
_GRAMMARS = bundled.DATA / "grammar"
_MOST_CACHED = 100


class Compilation:
    """One version of a lexicon under one set of options."""

    def __init__(self, snapshot: Snapshot, version: Version, options: Options) -> None:
        self._snapshot, self.version, self._root = snapshot, version, snapshot.root(version)
        self.language = self._root.text(LIME.language)
        self.model: Model = snapshot.model(version)
        computed = reader.is_computed(self._root.node(PROV.wasGeneratedBy))
        self.options = options.settled(self.language, computed=computed)
        self._grammars = list(self._grammar_files())
        lists = resources.fingerprint([*self._grammars, bundled.DATA / "group-names.txt"])
        choices = repr((_FORMAT, lists, self.options.reasoning, self.options.lemmas))
        self._key = f"{cache_prefix(version.content_hash)}glossary-{digest(choices)}"

    @functools.cached_property
    def glossary(self) -> CompiledLexicon:
        """The lexicon's forms and scores."""

        def build(target: Path) -> None:
            from affectkg.formats.grammar import read_grammar
            from affectkg.scoring.compiler import compile_glossary

            rules = [rule for path in self._grammars for rule in read_grammar(path)]
            with progress(f"Preparing {self.version} for scoring (once)"):
                glossary = compile_glossary(
                    self._ratings, self.model, rules, self.language, lemmas=self.options.lemmas
                )
            glossary.save(target)
            resources.prune("scorer+*+glossary-*", _MOST_CACHED)

        return CompiledLexicon.load(resources.cached(self._key, build))

    def reasoner(self) -> tuple[Probe, Encoder] | None:
        """Give the encoder, with the lexicon's directions in its space, if the mode has one."""
        if self.options.mode != "contextual":
            return None
        encoder = Transformer.named(self.options.encoder) if self.options.encoder else MiniLM()

        def build(target: Path) -> None:
            from affectkg.sources.wordnet.tables import load_wordnet

            fit_probe(self._ratings, self.model, self.glossary, load_wordnet(), encoder).save(
                target
            )

        return Probe.load(resources.cached(f"{self._key}+{encoder.record.key}", build)), encoder

    @functools.cached_property
    def _ratings(self) -> Ratings:
        from affectkg.storage.tables import read_ratings

        stored = read_ratings(self._snapshot, self.version)
        return (
            with_reasoning(self._snapshot, self.version, stored)
            if self.options.reasoning
            else stored
        )

    def _grammar_files(self) -> Iterator[Path]:
        built_in = {path.stem: path for path in _GRAMMARS.glob("*.csv")}
        for name in self.options.grammar or {self.language.partition("-")[0]} & built_in.keys():
            path = built_in.get(name, Path(name)) if isinstance(name, str) else Path(name)
            if not path.is_file():
                raise InputError(
                    f"{name} is neither a file nor a built-in grammar "
                    f"({', '.join(sorted(built_in))})."
                )
            yield path


def forget(version: Version) -> None:
    """Delete what the cache holds of a version, whose words may be confidential."""
    for content_hash in {version.content_hash, version.first_hash}:
        resources.prune(f"{cache_prefix(content_hash)}*", 0)


def cache_prefix(content_hash: str) -> str:
    """Give how the names of all cache folders start that are made from one content."""
    return f"scorer+{content_hash[:20]}+"
