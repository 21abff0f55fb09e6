"""Telling beforehand whether scoring must download something, so that a page can show progress."""

from affectkg import resources
from affectkg.embeddings.affect_encoder import BASE_MODELS
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.options import ScoringOptions


def needs_download(lexicon: StoredLexicon, options: ScoringOptions) -> bool:
    """Tell whether the cache lacks a model that scoring with these options reads."""
    settled = options.with_defaults(
        language=lexicon.language,
        is_computed=lexicon.is_computed,
        has_topics=bool(lexicon.model.topical_dimensions),
    )
    names = []
    if lexicon.language == "en":
        names.append("wordnet")
    if settled.reasoning and lexicon.is_computed:
        names += ["vectors", "encoder"]
    if settled.mode == "syntactic":
        names.append("parser")
    if settled.uses_encoder:
        names += [BASE_MODELS[settled.affect_encoder].resource, "encoder"]
    return not all(resources.is_present(resources.resource(name)) for name in names)
