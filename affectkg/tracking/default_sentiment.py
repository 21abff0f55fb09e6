"""The lexicon that measures sentiment unless the user names one: the built-in one, as it ships."""

from dataclasses import asdict
from pathlib import Path

from affectkg import resources
from affectkg._support import bundled
from affectkg._version import __version__
from affectkg.expansion import first_use
from affectkg.formats.seeds.reading import read_built_in_seeds
from affectkg.growing.service import ExpansionService
from affectkg.knowledge.sense_ratings import ratings_record
from affectkg.lexicons.models import built_in_models
from affectkg.lexicons.service import Service
from affectkg.lexicons.state import StoreState
from affectkg.lexicons.stored import StoredLexicon

_NAME = "sentiment"
_DOWNLOADS = ("wordnet", "vectors", "encoder")
_ALWAYS_USED = ("frequencies", "wikidata items")  # no option changes these


def default_sentiment(store: StoreState) -> StoredLexicon:
    """Take the store's lexicon if it is the same. Tracking never writes to the user's store."""
    if _NAME in store.current and _is_as_shipped(stored := store.open(_NAME)):
        return stored
    return _copy_in_cache()


def _is_as_shipped(lexicon: StoredLexicon) -> bool:
    """Tell whether this release grew it from the built-in seeds and the defaults, unreviewed."""
    if lexicon.method != first_use.METHOD or lexicon.decisions:
        return False
    defaults = {ratings_record(), *(resources.resource(name).record for name in _DOWNLOADS)}
    if {record for record in lexicon.resources if record.name not in _ALWAYS_USED} != defaults:
        return False
    model, seeds = read_built_in_seeds(_NAME, built_in_models())
    run = lexicon.run
    return (
        lexicon.model == model
        and run.software_version == __version__
        and run.parameters == asdict(first_use.SETTINGS)
        and set(run.seeds) == set(seeds)
        and not run.examples
    )


def _copy_in_cache() -> StoredLexicon:
    seeds = bundled.DATA / "models" / f"{_NAME}.csv"

    def grow(folder: Path) -> None:
        ExpansionService(folder).expand(str(seeds), name=_NAME, sources=["wordnet"])

    made_from = resources.fingerprint([seeds])[-12:], ratings_record().short_version
    key = "-".join([_NAME, __version__, *made_from])
    return Service(resources.cached(key, grow)).open(_NAME)
