"""Why a lexicon's run cannot be repeated here. None of these is a fault of the lexicon."""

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
_WITH_A_DEFAULT = ("vectors", "encoder")


def obstacle_to_replay(lexicon: StoredLexicon) -> str | None:
    """Say why a replay cannot be expected to give the stored values, if that is so."""
    if not lexicon.is_computed:
        return "it was imported or translated, so it has no run to repeat"
    release = lexicon.run.software_version
    if release != __version__:
        return f"another release made it (affectkg {release}, and this is {__version__})"
    return lacking_inputs(lexicon)


def lacking_inputs(lexicon: StoredLexicon) -> str | None:
    """Name what its run drew on and this machine lacks, if anything."""
    lacking = [
        f"{_OWN_INPUTS[record.name]} ({record.title})"
        for record in lexicon.resources
        if record.name in _OWN_INPUTS and not _is_at_hand(record)
    ]
    if lexicon.run.examples and not lexicon.example(1).text:
        lacking.append("examples (their texts are private)")
    return f"it needs the maker's {' and '.join(lacking)}" if lacking else None


def _is_at_hand(record: ResourceRecord) -> bool:
    if record.name in _WITH_A_DEFAULT and record.key == resources.resource(record.name).key:
        return True
    try:
        resources.recorded(record)
    except ResourceError:
        return False
    return True
