"""Checking a spreadsheet of decisions against the lexicon that it is for."""

from collections.abc import Sequence

from affectkg.core.reviews import Decision
from affectkg.core.terms import normalise
from affectkg.curation.reviewing import ReviewSheet, decide, refuse_faults
from affectkg.formats.reviews import ShownValue, read_decisions
from affectkg.lexicons.applying_reviews import Entries
from affectkg.lexicons.stored import StoredLexicon

_TOLERANCE = 0.00501  # a spreadsheet may have saved only two decimals
_VERSIONS_SEARCHED = 5


def read_requests(file: ReviewSheet, lexicon: StoredLexicon) -> list[Decision]:
    """Read a spreadsheet of decisions, or refuse it with a message for each faulty row."""
    sheet = read_decisions(file.path, encoding=file.encoding, sheet=file.sheet)
    faults = [*sheet.faults, *_edited_values(sheet.shown, lexicon)]
    if faults:  # list those of the other rows too, so that one round of corrections is enough
        batch, _ = decide(lexicon, Entries.of_stored(lexicon), sheet.decisions)
        refuse_faults(sheet.in_order(faults + batch.faults))
    return sheet.decisions


def _edited_values(shown: Sequence[ShownValue], lexicon: StoredLexicon) -> list[str]:
    """Give a message for each value that somebody changed without making that a decision.

    A value that a recent version had, or the word before its reviews, is no edit: the sheet may
    have been made from that.
    """
    if not shown:
        return []
    present = _stored_scores(shown, lexicon)
    edited = [cell for cell in shown if cell in present and not _is_same(cell, present[cell])]
    edited = [cell for cell in edited if not _was_before_review(cell, lexicon)]
    others = [version for version in lexicon.history if version != lexicon.version]
    for version in reversed(others[-_VERSIONS_SEARCHED:]):
        if not edited:
            break
        scores = _stored_scores(edited, lexicon.open(version))
        edited = [cell for cell in edited if cell not in scores or not _is_same(cell, scores[cell])]
    return [
        f"{cell.place}: {cell.term!r} has {cell.score:g} here and {present[cell]:g} in {lexicon}. "
        f"To change it, write {cell.score:g} as its decision. Otherwise clear that cell."
        for cell in edited
    ]


def _was_before_review(cell: ShownValue, lexicon: StoredLexicon) -> bool:
    entry = None if cell.synset else lexicon.entry(normalise(cell.term))
    values = entry.word_values if entry else {}
    return any(
        value.before and _is_same(cell, value.before.score)
        for name, value in values.items()
        if normalise(cell.dimension) in ("", normalise(name))
    )


def _is_same(cell: ShownValue, score: float) -> bool:
    return abs(cell.score - score) <= _TOLERANCE


def _stored_scores(cells: Sequence[ShownValue], lexicon: StoredLexicon) -> dict[ShownValue, float]:
    """Give what a version has in the place of some cells, where it has anything."""
    ratings = lexicon.ratings()
    words = ratings.words.select("term", *ratings.columns).rows()
    senses = ratings.senses.select("term", "concept", *ratings.columns).rows()
    stored = {(term, ""): scores for term, *scores in words}
    stored |= {(term, concept): scores for term, concept, *scores in senses}
    dimensions = lexicon.version.dimensions
    positions = {normalise(name): position for position, name in enumerate(dimensions)}
    if len(positions) == 1:  # a sheet need not name the only dimension
        positions[""] = 0
    found = {}
    for cell in cells:
        scores = stored.get((normalise(cell.term), cell.synset))
        position = positions.get(normalise(cell.dimension))
        if scores and position is not None and scores[position] is not None:
            found[cell] = scores[position]
    return found
