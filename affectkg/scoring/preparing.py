"""Turning a stored lexicon into a scorer. The slow parts are cached by the lexicon's content."""

import functools
from collections.abc import Iterator
from pathlib import Path

from affectkg import resources
from affectkg._support import bundled
from affectkg._support.digests import short_digest
from affectkg._support.progress import note, progress
from affectkg.core.model import Model
from affectkg.core.paraphrases import PARAPHRASES
from affectkg.core.ratings import Ratings
from affectkg.embeddings.affect_encoder import AffectEncoder
from affectkg.embeddings.encoder import MiniLM
from affectkg.embeddings.topic_space import topic_space_file
from affectkg.embeddings.transformer import Transformer
from affectkg.errors import InputError
from affectkg.formats.grammar import built_in_grammars, read_grammar
from affectkg.lexicons import caches
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating.estimates import ratings_with_reasoning
from affectkg.scoring import topical_ratings
from affectkg.scoring.affect_mapping import AffectMapping
from affectkg.scoring.compiled_lexicon import CompiledLexicon
from affectkg.scoring.compiler import GROUP_NAMES, compile_lexicon
from affectkg.scoring.contextual import ContextReader
from affectkg.scoring.example_fit import taught_by_examples
from affectkg.scoring.options import ScoringOptions
from affectkg.scoring.scorer import Scorer
from affectkg.scoring.sense_choice import SenseChooser
from affectkg.scoring.topics import Topics

_CACHE_KIND = "glossary"
COMPILED_FORMAT = 10  # raise it when a lexicon would compile to something else
_MOST_CACHED = 100


def prepare_scorer(lexicon: StoredLexicon, options: ScoringOptions) -> Scorer:
    """Make a lexicon ready to score texts."""
    parts = _CachedParts(lexicon, options)
    return taught_by_examples(parts.scorer(), lexicon, parts.key)


def untaught_scorer(lexicon: StoredLexicon, options: ScoringOptions) -> Scorer:
    """Make a scorer with the usual band, and no votes of examples."""
    return _CachedParts(lexicon, options).scorer()


class _CachedParts:
    """Loads the parts of a scorer, and first builds those that the cache lacks."""

    def __init__(self, lexicon: StoredLexicon, options: ScoringOptions) -> None:
        options = options.with_defaults(
            language=lexicon.language,
            is_computed=lexicon.is_computed,
            has_topics=_has_topics(lexicon),
        )
        self._lexicon = lexicon
        self._options = options
        self._grammars = list(_grammar_files(options, lexicon.language))
        if options.rules and not self._grammars:
            note(
                f"The language {lexicon.language!r} has no built-in grammar, so negation is not "
                "read. --grammar takes a list of your own."
            )
        word_lists = resources.fingerprint(
            [*self._grammars, bundled.DATA / GROUP_NAMES, bundled.DATA / PARAPHRASES]
        )
        self._lists_opinions = (
            _has_topics(lexicon) and options.reasoning and not options.uses_encoder
        )
        choices = repr(
            (COMPILED_FORMAT, word_lists, options.reasoning, options.lemmas, self._lists_opinions)
        )
        prefix = caches.cache_prefix(lexicon.version.content_hash)
        self.key = f"{prefix}{_CACHE_KIND}-{short_digest(choices)}"

    def scorer(self) -> Scorer:
        """Put the parts together."""
        return Scorer(
            version=self._lexicon.version,
            model=self._lexicon.model,
            options=self._options,
            compiled=self.compiled,
            context=self.context_reader() if self._options.uses_encoder else None,
            sense_iri=self._lexicon.sense_iri,
        )

    @functools.cached_property
    def compiled(self) -> CompiledLexicon:
        """The lexicon's forms and scores."""
        lexicon = self._lexicon

        def build(target: Path) -> None:
            rules = [rule for path in self._grammars for rule in read_grammar(path)]
            with progress(f"Preparing {lexicon} for scoring (once)"):
                compiled = compile_lexicon(
                    self._ratings(),
                    lexicon.model,
                    rules,
                    language=lexicon.language,
                    lemmas=self._options.lemmas,
                )
            compiled.save(target)
            caches.keep_newest(_CACHE_KIND, _MOST_CACHED)

        return CompiledLexicon.load(resources.cached(self.key, build))

    def context_reader(self) -> ContextReader:
        """Give the encoders, with what the affects mean for the lexicon."""
        options = self._options
        encoder = AffectEncoder(options.affect_encoder)
        has_topics = _has_topics(self._lexicon)

        def build(target: Path) -> None:
            from affectkg.scoring.mapping_fit import fit_mapping, fit_topics  # defers SciPy

            with progress(f"Fitting the encoder to {self._lexicon} (once)"):
                fit_mapping(self._lexicon, self.compiled, encoder).save(target)
                if has_topics:
                    fit_topics(self._lexicon, self.compiled, encoder).save(target)

        model = self._lexicon.model
        folder = resources.cached(f"{self.key}+{encoder_key(options, model)}", build)
        return context_reader(folder, self.compiled, model, options)

    def _ratings(self) -> Ratings:
        lexicon = self._lexicon
        stored = lexicon.ratings()
        ratings = ratings_with_reasoning(lexicon, stored) if self._options.reasoning else stored
        ratings = topical_ratings.with_relevance_in_texts(ratings, lexicon)
        if self._lists_opinions:
            signs = topical_ratings.opinion_signs(stored, lexicon)
            ratings = topical_ratings.with_general_opinions(ratings, signs.tolist())
        return ratings


def encoder_key(options: ScoringOptions, model: Model) -> str:
    """Name what a lexicon is fitted to in the contextual mode. It changes whenever that does."""
    encoder = AffectEncoder(options.affect_encoder)
    if not model.topical_dimensions:
        return encoder.key
    return f"{encoder.key}+{resources.fingerprint([topic_space_file(encoder.name)])[-12:]}"


def context_reader(
    folder: Path, compiled: CompiledLexicon, model: Model, options: ScoringOptions
) -> ContextReader:
    """Join the encoders with what was fitted for a lexicon, and saved in a folder."""
    encoder = AffectEncoder(options.affect_encoder)
    mapping = AffectMapping.load(folder)
    topics = Topics.load(folder, encoder) if model.topical_dimensions else None
    if options.is_multilingual:
        mapping = mapping.for_other_language(model)
        return ContextReader(encoder, mapping, senses=None, reasoning=True, topics=topics)
    sense_encoder = Transformer.named(options.encoder) if options.encoder else MiniLM()
    senses = SenseChooser(compiled, sense_encoder)
    return ContextReader(encoder, mapping, senses, reasoning=bool(options.reasoning), topics=topics)


def _has_topics(lexicon: StoredLexicon) -> bool:
    return any(dimension.is_topical for dimension in lexicon.model.dimensions)


def _grammar_files(options: ScoringOptions, language: str) -> Iterator[Path]:
    """Find the chosen grammar lists, else the language's built-in one, if it has one."""
    built_in = built_in_grammars()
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
