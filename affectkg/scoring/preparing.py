"""Turning a stored lexicon into a scorer. The slow parts are cached by the lexicon's content."""

import functools
from collections.abc import Iterator
from pathlib import Path

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.digests import short_digest
from affectkg._support.progress import progress
from affectkg.core.ratings import Ratings
from affectkg.embeddings import Encoder
from affectkg.embeddings.encoder import MiniLM
from affectkg.embeddings.transformer import Transformer
from affectkg.errors import InputError
from affectkg.formats.grammar import read_grammar
from affectkg.lexicons import caches
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating.estimates import ratings_with_reasoning
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.compiler import GROUP_NAMES, compile_lexicon
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.probe import Probe, fit_probe
from affectkg.scoring.scorer import Scorer
from affectkg.sources.wordnet.tables import load_wordnet

_CACHE_KIND = "glossary"
_CACHE_FORMAT = 3  # raise it when a lexicon would compile to something else
_MOST_CACHED = 100
_GRAMMARS = bundled.DATA / "grammar"


def prepare_scorer(lexicon: StoredLexicon, options: ScoringOptions) -> Scorer:
    """Make a lexicon ready to score texts."""
    options = options.with_defaults(language=lexicon.language, is_computed=lexicon.is_computed)
    parts = _CachedParts(lexicon, options)
    return Scorer(
        version=lexicon.version,
        model=lexicon.model,
        options=options,
        compiled=parts.compiled,
        reasoner=parts.reasoner() if options.uses_encoder else None,
        sense_iri=lexicon.sense_iri,
    )


class _CachedParts:
    """Loads the parts of a scorer, and first builds those that the cache lacks."""

    def __init__(self, lexicon: StoredLexicon, options: ScoringOptions) -> None:
        self._lexicon = lexicon
        self._options = options
        self._grammars = list(_grammar_files(options, lexicon.language))
        word_lists = resources.fingerprint([*self._grammars, bundled.DATA / GROUP_NAMES])
        choices = repr((_CACHE_FORMAT, word_lists, options.reasoning, options.lemmas))
        prefix = caches.cache_prefix(lexicon.version.content_hash)
        self._key = f"{prefix}{_CACHE_KIND}-{short_digest(choices)}"

    @functools.cached_property
    def compiled(self) -> CompiledLexicon:
        """The lexicon's forms and scores."""
        lexicon = self._lexicon

        def build(target: Path) -> None:
            rules = [rule for path in self._grammars for rule in read_grammar(path)]
            with progress(f"Preparing {lexicon} for scoring (once)"):
                compiled = compile_lexicon(
                    self._ratings,
                    lexicon.model,
                    rules,
                    language=lexicon.language,
                    lemmas=self._options.lemmas,
                )
            compiled.save(target)
            caches.keep_newest(_CACHE_KIND, _MOST_CACHED)

        return CompiledLexicon.load(resources.cached(self._key, build))

    def reasoner(self) -> tuple[Probe, Encoder]:
        """Give the encoder, with the lexicon's directions in its space."""
        encoder = Transformer.named(self._options.encoder) if self._options.encoder else MiniLM()

        def build(target: Path) -> None:
            model = self._lexicon.model
            fit_probe(self._ratings, model, self.compiled, load_wordnet(), encoder).save(target)

        return Probe.load(resources.cached(f"{self._key}+{encoder.record.key}", build)), encoder

    @functools.cached_property
    def _ratings(self) -> Ratings:
        stored = self._lexicon.ratings()
        return ratings_with_reasoning(self._lexicon, stored) if self._options.reasoning else stored


def _grammar_files(options: ScoringOptions, language: str) -> Iterator[Path]:
    """Find the chosen grammar lists, else the language's built-in one, if it has one."""
    built_in = {path.stem: path for path in _GRAMMARS.glob("*.csv")}
    main_language = language.partition("-")[0]
    if not options.grammar and main_language in built_in:
        yield built_in[main_language]
    for name in options.grammar:
        path = built_in.get(name, Path(name)) if isinstance(name, str) else Path(name)
        if not path.is_file():
            raise InputError(
                f"{name} is neither a file nor a built-in grammar ({', '.join(sorted(built_in))})."
            )
        yield path
