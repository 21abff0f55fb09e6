"""From what a reviewer types to the exact term, sense, dimensions and edges that are meant."""

from collections.abc import Container, Mapping

from affectkg.core.lexicon import DECIMALS, Entry
from affectkg.core.model import Model
from affectkg.core.provenance import Concept, Edge
from affectkg.core.reviews import Decision
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.lexicons.applying_reviews import Entries
from affectkg.lexicons.stored import StoredLexicon

_MOST_EDGES_LISTED = 8


def exact_term(
    typed: str, lexicon: StoredLexicon, entries: Entries, *, reviewed: Container[str]
) -> str:
    """Give the term as typed, but for its case and hyphens. A form is never its base word."""
    term = normalise(typed, lexicon.language)
    spellings = dict.fromkeys([term, term.replace("-", " "), term.replace(" ", "-")])
    for spelling in (*spellings, normalise(typed)):
        if spelling in reviewed or entries.find(spelling):
            return spelling
    if stored := lexicon.headwords.stored_spelling(term):
        return stored
    if len(spellings) == 1:  # which spares loading the wordnet
        return term
    return next(filter(entries.blanks.knows, spellings), term)


def exact_synset(request: Decision, entries: Entries) -> str:
    """Give the id of the concept that a request names, or "" if it is on the whole word."""
    if not request.synset:
        return ""
    entry = entries.find(request.term)
    if not entry or not any(sense.concept.is_called(request.synset) for sense in entry.senses):
        entry = entries.blanks.entry(request.term)
    for sense in entry.senses:
        if sense.concept.is_called(request.synset):
            return sense.concept.id
    ids = [sense.concept.id for sense in entry.senses]
    raise unknown(f"sense of {request.term!r} called", request.synset, ids)


def exact_scores(typed_scores: Mapping[str, float], model: Model) -> dict[str, float]:
    """Give scores under the model's own names for their dimensions, checked and rounded."""
    scores = {}
    for typed, score in typed_scores.items():
        name = _exact_dimension(typed, [dimension.name for dimension in model.dimensions])
        lowest = -1 if model.dimension(name).bipolar else 0
        if not lowest <= score <= 1:
            raise InputError(f"{score:g} is outside {lowest}..1, the range of {name}.")
        scores[name] = round(score, DECIMALS) + 0.0  # adding turns -0.0 into 0.0
    return scores


def edges_to_block(request: Decision, entry: Entry | None) -> list[Edge]:
    """Find, among the edges that carried a term's values, those that lead to `other`.

    These are all that start at the term itself or, if none does, the first further out.
    """
    crossings = [
        (edge, near, far)
        for edge in (entry.edges if entry else ())
        for near, far in ((edge.start, edge.end), (edge.end, edge.start))
    ]
    fitting = [
        (edge, near)
        for edge, near, far in crossings
        if (far.is_called(request.other) or normalise(request.other) in _words(far))
        and (not request.synset or near.is_called(request.synset))
    ]
    if not fitting:
        reached = sorted({_words(far)[0] for _, _, far in crossings} - {request.term})
        raise InputError(
            f"No edge behind {request.term!r} leads to {request.other!r}. "
            f"Its edges lead to: {', '.join(reached[:_MOST_EDGES_LISTED]) or 'nothing'}."
        )
    direct = [edge for edge, near in fitting if request.term in _words(near)]
    first_edge, _ = fitting[0]
    return list(dict.fromkeys(direct or [first_edge]))


def _exact_dimension(typed: str, names: list[str]) -> str:
    if not typed and len(names) > 1:
        raise InputError(f"Name the dimension. Choose from: {', '.join(names)}.")
    wanted = normalise(typed) or names[0]
    if wanted in names:
        return wanted
    for name in names:
        if normalise(name) == wanted:
            return name
    raise unknown("dimension", typed, names)


def _words(concept: Concept) -> list[str]:
    return [normalise(word) for word in concept.label.split(", ")]
