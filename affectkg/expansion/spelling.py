"""Telling a word that WordNet lacks from a typing error."""

from affectkg.expansion.edit_distance import near_terms
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.term_features import COMMON, zipf

_FAR_MORE_COMMON = 1.3  # on the Zipf scale, where one step is a factor of ten
_LONG_WORD = 7  # letters; such a word may hold two slips
_UNKNOWN = "is not in WordNet or the word vectors. Use an English word or phrase."


def unknown_term_problem(term: str, knowledge: Knowledge) -> str | None:
    """Say why a term that WordNet lacks cannot be a seed, or None if it can."""
    if not any(map(str.isalpha, term)):
        return _UNKNOWN
    if spelling := likely_spelling(term, knowledge):
        return f"is not a known term. Did you mean {spelling!r}?"
    unlisted = _unlisted_words(term, knowledge)
    is_known = all(has_vector or zipf(word) for word, has_vector in unlisted.items())
    return None if is_known else _UNKNOWN


def likely_spelling(term: str, knowledge: Knowledge) -> str:
    """Give the English term that was probably meant, or "" if this one looks like no slip."""
    fixes = {
        word: _correction(word, knowledge, has_vector=has_vector)
        for word, has_vector in _unlisted_words(term, knowledge).items()
    }
    if not any(fixes.values()):
        return ""
    return " ".join(fixes.get(word) or word for word in _words(term))


def _words(term: str) -> list[str]:
    return term.replace("-", " ").replace("/", " ").split()


def _unlisted_words(term: str, knowledge: Knowledge) -> dict[str, bool]:
    """Give the words of a term that WordNet lacks, each with whether it has a vector."""
    unlisted = [word for word in _words(term) if knowledge.word(word) is None]
    if not unlisted:
        return {}
    return dict(zip(unlisted, map(any, knowledge.vectors.look_up(unlisted)), strict=True))


def _correction(word: str, knowledge: Knowledge, *, has_vector: bool) -> str | None:
    """Find the word that was probably meant: the nearest, and of those the commonest."""
    frequency = zipf(word)
    if frequency >= COMMON or not any(map(str.isalpha, word)):
        return None
    most_edits = 2 if len(word) >= _LONG_WORD and not has_vector else 1
    candidates = []
    for row, term, edits in near_terms(word, knowledge.inventory.term_column, most_edits):
        term_frequency = knowledge.space.frequency[row]
        # Vector tables list common misspellings too, so a word with a vector needs more proof.
        if has_vector:
            # "righty" is made from "right", and is no slip for it as "rightt" is.
            is_derived = word.startswith(term) and word[-1] != word[-2]
            if is_derived or term_frequency < frequency + _FAR_MORE_COMMON:
                continue
        candidates.append((edits, -term_frequency, term))
    return min(candidates)[2] if candidates else None
