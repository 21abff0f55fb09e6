"""Why a lexicon's run cannot be repeated here. None of these is a fault of the lexicon."""

from collections.abc import Container

from affectkg import resources
from affectkg._version import __version__
from affectkg.core.provenance import CORPUS, ResourceRecord
from affectkg.errors import ResourceError
from affectkg.lexicons.stored import StoredLexicon

_OWN_INPUTS = {
    CORPUS: "corpus",
    "conceptnet": "graph",
    "wikidata": "graph",
    "wikidata-links": "graph",
    "vectors": "vectors",
    "encoder": "encoder",
}
"""The resources that a maker can supply, each with what users call it."""
_EMBEDDINGS = ("vectors", "encoder")


def obstacle_to_replay(lexicon: StoredLexicon) -> str | None:
    """Say why a replay cannot be expected to give the stored values, if that is so."""
    if not lexicon.is_computed:
        return "it was imported or translated, so it has no run to repeat"
    release = lexicon.run.software_version
    if release != __version__:
        return f"another release made it (affectkg {release}, and this is {__version__})"
    lacking = _lacking(lexicon, _OWN_INPUTS)
    if lexicon.run.examples and not lexicon.example(1).text:
        lacking.append("examples (their texts are private)")
    return _needing(lacking)


def obstacle_to_judging_seeds(lexicon: StoredLexicon) -> str | None:
    """Say why its seeds cannot be compared as its run saw them, if that is so."""
    return _needing(_lacking(lexicon, _EMBEDDINGS))


def _needing(lacking: list[str]) -> str | None:
    return f"it needs the maker's {' and '.join(lacking)}" if lacking else None


def _lacking(lexicon: StoredLexicon, names: Container[str]) -> list[str]:
    """Describe those of some resources that its run drew on, and that this machine lacks."""
    return [
        f"{_OWN_INPUTS[record.name]} ({record.title})"
        for record in lexicon.resources
        if record.name in names and not _is_at_hand(record)
    ]


def _is_at_hand(record: ResourceRecord) -> bool:
    if record.name in _EMBEDDINGS and record.key == resources.resource(record.name).key:
        return True
    try:
        resources.recorded(record)
    except ResourceError:
        return False
    return True
