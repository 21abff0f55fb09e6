"""Finding the values that somebody changed in a spreadsheet without making that a decision."""

from collections.abc import Sequence

from affectkg.core.terms import normalise
from affectkg.core.version import Version
from affectkg.formats.reviews import ShownValue
from affectkg.storage.snapshot import Snapshot
from affectkg.storage.tables import read_ratings

_AS_SHOWN = 0.00501  # a spreadsheet may have saved only two decimals
_VERSIONS_SEARCHED = 5


def edited_values(snapshot: Snapshot, version: Version, shown: Sequence[ShownValue]) -> list[str]:
    """Give a message for each value that is not the lexicon's, and has not been lately."""
    if not shown:
        return []
    present = _stored_scores(snapshot, version, shown)
    edited = [cell for cell in shown if cell in present and not _is_same(cell, present[cell])]
    earlier = [v for v in snapshot.catalog.versions if v.name == version.name and v != version]
    for old in reversed(earlier[-_VERSIONS_SEARCHED:]):
        if not edited:
            break
        scores = _stored_scores(snapshot, old, edited)
        edited = [cell for cell in edited if cell not in scores or not _is_same(cell, scores[cell])]
    return [
        f"{cell.place}: {cell.term!r} has {cell.score:g} here and {present[cell]:g} in {version}. "
        f"To change it, write {cell.score:g} as its decision. Otherwise clear that cell."
        for cell in edited
    ]


def _is_same(cell: ShownValue, score: float) -> bool:
    return abs(cell.score - score) <= _AS_SHOWN


def _stored_scores(
    snapshot: Snapshot, version: Version, cells: Sequence[ShownValue]
) -> dict[ShownValue, float]:
    """Give what a version has in the place of some cells, where it has anything."""
    ratings = read_ratings(snapshot, version)
    words = ratings.words.select("term", *ratings.columns).rows()
    senses = ratings.senses.select("term", "concept", *ratings.columns).rows()
    stored = {(term, ""): scores for term, *scores in words}
    stored |= {(term, concept): scores for term, concept, *scores in senses}
    positions = {normalise(name): position for position, name in enumerate(version.dimensions)}
    if len(positions) == 1:
        positions[""] = 0
    found = {}
    for cell in cells:
        scores = stored.get((normalise(cell.term), cell.synset))
        position = positions.get(normalise(cell.dimension))
        if scores and position is not None and scores[position] is not None:
            found[cell] = scores[position]
    return found
