"""Expanding on the real WordNet and embeddings, without a store."""

from affectkg.expansion import expanding
from affectkg.expansion.settings import ExpansionSettings
from affectkg.formats.seeds.reading import read_seeds
from affectkg.lexicons.models import built_in_models


def grow(source, how="diffusion", **settings):
    return expanding.expand(
        *read_seeds(source, built_in_models()), ExpansionSettings(**settings), method=how
    )


def scores(lexicon, dimension):
    return {e.term: e.values[dimension].score for e in lexicon.entries if dimension in e.values}
