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
    words = term.replace("-", " ").replace("/", " ").split()
    unlisted = [word for word in words if knowledge.word(word) is None]
    if not unlisted:
        return None
    has_vector = dict(zip(unlisted, map(any, knowledge.vectors.look_up(unlisted)), strict=True))
    fixes = {word: _correction(word, knowledge, has_vector=has_vector[word]) for word in unlisted}
    if any(fixes.values()):
        suggestion = " ".join(fixes.get(word) or word for word in words)
        return f"is not a known term. Did you mean {suggestion!r}?"
    return None if all(has_vector[word] or zipf(word) for word in unlisted) else _UNKNOWN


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
