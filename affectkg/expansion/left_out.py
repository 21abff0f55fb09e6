"""Telling the seeds from the sources among the names that a run is to go without."""

from collections.abc import Sequence

from affectkg.core.model import Model
from affectkg.core.parts import SOURCE_NAMES
from affectkg.core.provenance import CORPUS, Run
from affectkg.core.splits import EMBEDDINGS, EXAMPLES, FLOOR, RATINGS, REVIEWS, WORDNET
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.expansion.settings import ExpansionSettings
from affectkg.knowledge import sense_ratings

RECORD_NAMES = {
    CORPUS: (CORPUS,),
    RATINGS: (sense_ratings.RECORD_NAME,),
    "conceptnet": ("conceptnet",),
    "wikidata": ("wikidata", "wikidata-links"),
}
"""The resources of a run that make up each source."""
_SOURCES = (
    {name: name for name in SOURCE_NAMES}
    | {normalise(label).removeprefix("the "): name for name, label in SOURCE_NAMES.items()}
    | {record: name for name, records in RECORD_NAMES.items() for record in records}
    | {"ratings": RATINGS, "shipped ratings": RATINGS}
    | {"vectors": EMBEDDINGS, "encoder": EMBEDDINGS}
)
"""By each name that `explain` and the query `resources` have for them."""
_WHY_NEEDED = {
    EMBEDDINGS: "The embeddings cannot be left out, since every value starts from them. "
    "To try others, expand the seeds with --vectors or --encoder.",
    REVIEWS: "The reviews cannot be left out, since every version of a name keeps them. "
    "Take one back with `review --undo`, or go back to before them with `rollback`.",
    FLOOR: "The relevance that every word has is part of the method, and cannot be left out.",
}


def seeds_and_sources(names: Sequence[str], run: Run, model: Model) -> tuple[list[str], set[str]]:
    """Give the seeds as they were typed, and the sources. `seed:` or `source:` says which it is."""
    used = sources_used(run)
    terms = {seed.term for seed in run.given_seeds}
    dimensions = {dimension.name for dimension in model.dimensions}
    seeds, sources = [], set()
    for name in names:
        prefix, _, rest = name.partition(":")
        kind = normalise(prefix) if rest else ""
        if kind == "seed":
            seeds.append(rest)
        elif kind == "source" and (kind not in dimensions or _source_named(rest)):
            sources.add(_removable(rest, used))
        elif normalise(name) in terms and _source_named(name) in used:
            raise InputError(
                f"{name!r} is both a seed and a source. Write seed:{name} or source:{name}."
            )
        elif normalise(name) in terms or not _source_named(name):
            seeds.append(name)
        else:
            sources.add(_removable(name, used))
    return seeds, sources


def _source_named(name: str) -> str | None:
    return _SOURCES.get(normalise(name).removeprefix("the "))


def sources_used(run: Run) -> set[str]:
    """Name those of a run's sources that can be left out."""
    recorded = {record.name for record in run.resources}
    used = {source for source, names in RECORD_NAMES.items() if recorded.intersection(names)}
    if run.examples:
        used.add(EXAMPLES)
    if run.seeds and run.parameters.get("wordnet_edges", ExpansionSettings().wordnet_edges):
        used.add(WORDNET)
    return used


def _removable(name: str, used: set[str]) -> str:
    """Find a source by its name, or say why the run cannot go without it."""
    source = _source_named(name)
    if source is None:
        raise unknown("source", name, used)
    if source in _WHY_NEEDED:
        raise InputError(_WHY_NEEDED[source])
    if source not in used:
        raise InputError(
            f"The lexicon was grown without {SOURCE_NAMES[source]} already. "
            f"These sources can be left out: {', '.join(sorted(used)) or '(none)'}."
        )
    return source
