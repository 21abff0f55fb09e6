"""Telling a word that WordNet lacks from a typing error."""

from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.term_features import COMMON, zipf

# On the Zipf scale, where one step is a factor of ten.
_FAR_MORE_COMMON = 1.3
_LONG_WORD = 7
_UNKNOWN = "is not in WordNet or the word vectors. Use an English word or phrase."


def objection(term: str, knowledge: Knowledge) -> str | None:
    """Say why a term that WordNet lacks cannot be a seed, or None if it can."""
    if not any(map(str.isalpha, term)):
        return _UNKNOWN
    words = term.replace("-", " ").replace("/", " ").split()
    unlisted = [word for word in words if knowledge.word(word) is None]
    if not unlisted:
        return None
    in_use = dict(zip(unlisted, map(any, knowledge.vectors.look_up(unlisted)), strict=True))
    fixes = {word: _correction(word, knowledge, in_use=in_use[word]) for word in unlisted}
    if any(fixes.values()):
        suggestion = " ".join(fixes.get(word) or word for word in words)
        return f"is not a known term. Did you mean {suggestion!r}?"
    return None if all(in_use[word] or zipf(word) for word in unlisted) else _UNKNOWN


def _correction(word: str, knowledge: Knowledge, *, in_use: bool) -> str | None:
    """Find the word that was probably meant. Vector tables list common misspellings too."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    frequency = zipf(word)
    if frequency >= COMMON or not any(map(str.isalpha, word)):
        return None
    near = process.extract(
        word,
        knowledge.inventory.terms,
        scorer=OSA.distance,
        score_cutoff=2 if len(word) >= _LONG_WORD and not in_use else 1,
        limit=None,
    )
    known = knowledge.space.frequency
    floor = frequency + _FAR_MORE_COMMON if in_use else 0
    if in_use:  # "righty" is made from "right", and is no slip for it
        near = [match for match in near if not word.startswith(match[0]) or word[-1] == word[-2]]
    likely = [(edits, -known[row], term) for term, edits, row in near if known[row] >= floor]
    return min(likely)[2] if likely else None
