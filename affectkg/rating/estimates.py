"""Values for any terms: those that a lexicon stores, and those that its run would give.

The methods are imported late, since rating stored words needs none of their libraries.
"""

import functools
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from affectkg.core.lexicon import DECIMALS
from affectkg.core.paraphrases import plain_words_for
from affectkg.core.provenance import PROPAGATIONS, Run
from affectkg.core.reviews import in_force
from affectkg.core.table import Table
from affectkg.core.terms import Key, normalise, synset_id
from affectkg.errors import InputError, warn
from affectkg.lexicons.applying_reviews import Entries
from affectkg.lexicons.stored import StoredLexicon
from affectkg.sources.wordnet.english import english_lemma

if TYPE_CHECKING:
    from affectkg.core.ratings import Ratings
    from affectkg.expansion.cached_replay import CachedReplay

Scores = dict[str, float]
_MOST_LISTED = 5


def rate(lexicon: StoredLexicon, items: Table) -> Table:
    """Add scores and relevances to a table with a `term` column, a `synset` one or both."""
    columns = _columns(lexicon)
    typed = [_typed_key(dict(zip(items.columns, row, strict=True))) for row in items.rows]
    scores = scores_of(lexicon, typed)
    rows = [
        (*row, *map(scores[key].get, columns)) for row, key in zip(items.rows, typed, strict=True)
    ]
    return Table([*items.columns, *columns], rows)


def scores_of(lexicon: StoredLexicon, typed_keys: Sequence[Key]) -> dict[Key, Scores]:
    """Rate words, synsets and senses. What is stored comes first, and the run gives the rest.

    A topical dimension's relevance is under the name of its `relevance_column`.
    """
    rated_as: dict[Key, Key] = {}
    headwords: dict[Key, str | None] = {}
    for typed in dict.fromkeys(typed_keys):
        key, headword = look_up(lexicon, typed)
        rated_as[typed] = key
        if any(key):  # not an empty row
            headwords[key] = headword
    scores = _stored_scores(lexicon, headwords)
    for key, reviewed in _reviewed_senses(lexicon, list(scores)):
        scores[key] |= reviewed
    wanted = len(_columns(lexicon))
    if incomplete := [key for key in scores if len(scores[key]) < wanted]:
        for key, computed in zip(incomplete, _computed_scores(lexicon, incomplete), strict=True):
            rounded = {name: round(score, DECIMALS) for name, score in computed.items()}
            scores[key] = rounded | scores[key]
    if unrated := [key for key in scores if not scores[key]]:
        warn(
            f"No value for {len(unrated):,} that the lexicon can neither find nor estimate: "
            f"{_first_few(unrated)}"
        )
    return {typed: scores.get(key, {}) for typed, key in rated_as.items()}


def ratings_with_reasoning(lexicon: StoredLexicon, stored: "Ratings") -> "Ratings":
    """Add to a lexicon's ratings those of all the words and senses that it does not store."""
    if lexicon.method in PROPAGATIONS:
        from affectkg.propagation.stored import rater_of

        return stored.over(rater_of(lexicon).ratings())

    reasoned = replay_of(lexicon).rate_everything()
    return stored.over(reasoned) if reasoned else stored


def _columns(lexicon: StoredLexicon) -> list[str]:
    topical = lexicon.model.topical_dimensions
    return [*lexicon.version.dimensions, *(one.relevance_column for one in topical)]


def _by_relevance_column(lexicon: StoredLexicon, relevances: Mapping[str, float | None]) -> Scores:
    return {
        lexicon.model.dimension(name).relevance_column: relevance
        for name, relevance in relevances.items()
        if relevance is not None
    }


def _typed_key(cells: Mapping[str, str | None]) -> Key:
    synset = cells.get("synset") or ""
    if synset and not synset_id(synset):
        raise InputError(f"{synset!r} is not a synset id such as 01148283-a.")
    return cells.get("term") or "", synset_id(synset) or ""


def look_up(lexicon: StoredLexicon, typed_key: Key) -> tuple[Key, str | None]:
    """Give the key to rate something by and, for a word, the entry that it belongs to."""
    typed, synset = typed_key
    term = normalise(typed, lexicon.language)
    headword = lexicon.headwords.find(typed) if term and not synset else None
    if not headword and not synset and _is_slang(lexicon, term):
        term = plain_word(lexicon, term) or term
        headword = lexicon.headwords.find(term)
    # A wildcard gives what it stores, but the rest is estimated for the word itself.
    if headword and not headword.endswith("*"):
        term = headword
    return (term, synset), headword


def plain_word(lexicon: StoredLexicon, term: str) -> str | None:
    """Name the word that an emoji, slang or a set phrase counts as: a stored one, if possible."""
    words = plain_words_for(term) if lexicon.language == "en" else []
    stored = (word for word in words if lexicon.headwords.find(word))
    return next(chain(stored, words), None)


def _is_slang(lexicon: StoredLexicon, term: str) -> bool:
    """Tell a term that has plain words, and no senses of its own to be rated by."""
    return lexicon.language == "en" and bool(plain_words_for(term)) and not english_lemma(term)


def _stored_scores(
    lexicon: StoredLexicon, headwords: Mapping[Key, str | None]
) -> dict[Key, Scores]:
    """Read what is stored. In an imported lexicon, a dimension that an entry lacks is neutral."""
    is_imported = not lexicon.is_computed
    has_topics = bool(lexicon.model.topical_dimensions)
    found = {}
    for (term, synset), headword in headwords.items():
        scores = lexicon.word_scores(headword) if headword else {}
        if headword and has_topics:
            scores |= _by_relevance_column(lexicon, lexicon.word_relevances(headword))
        if is_imported and synset:
            scores = lexicon.sense_scores(term, synset)
        if is_imported and scores:
            scores = dict.fromkeys(lexicon.version.dimensions, 0.0) | scores
        found[term, synset] = scores
    return found


def _reviewed_senses(lexicon: StoredLexicon, keys: list[Key]) -> Iterator[tuple[Key, Scores]]:
    """Give what reviews fixed for senses, which the run would rate afresh."""
    reviewed_terms = {decision.term for decision in in_force(lexicon.decisions)}
    senses = [(term, synset) for term, synset in keys if term and synset]
    if not reviewed_terms or not senses:
        return
    entries = Entries.of_stored(lexicon)
    for term, synset in senses:
        is_stored = lexicon.headwords.stored_spelling(term) == term
        lemma = term if is_stored else entries.blanks.lemma(term)
        entry = entries.find(lemma) if lemma in reviewed_terms else None
        if entry is None:
            continue
        sense = next((sense for sense in entry.senses if sense.concept.is_called(synset)), None)
        if sense is None:
            continue
        # A word that is set to zero has no need to store that for each sense.
        zeros = {name: value for name, value in entry.values.items() if not value.score}
        values = {name: value for name, value in (zeros | sense.values).items() if value.review}
        scores = {name: value.score for name, value in values.items()}
        relevances = {name: value.relevance for name, value in values.items()}
        yield (term, synset), scores | _by_relevance_column(lexicon, relevances)


def _computed_scores(lexicon: StoredLexicon, keys: list[Key]) -> list[Scores]:
    if lexicon.method in PROPAGATIONS:
        return _propagated_scores(lexicon, keys)

    scores = replay_of(lexicon).rate(keys)
    if scores is None:
        return [{} for _ in keys]
    if not lexicon.is_computed:
        warn(f"{len(keys):,} are not in {lexicon}, and are estimated from it: {_first_few(keys)}")
    return scores


def _propagated_scores(lexicon: StoredLexicon, keys: list[Key]) -> list[Scores]:
    """Take the wordnet's words from their table, and set the model up only for the rest."""
    from affectkg.propagation.word_table import rate_words

    words = rate_words(lexicon.version, [term for term, synset in keys if not synset])
    rated = {(term, ""): scores for term, scores in words.items()}
    if others := [key for key in keys if key not in rated]:
        from affectkg.propagation.stored import rater_of

        rated.update(zip(others, rater_of(lexicon).rate(others), strict=True))
    return [rated[key] for key in keys]


def replay_of(lexicon: StoredLexicon) -> "CachedReplay":
    """Give what rates and explains the terms that an expanded or imported lexicon lacks."""
    from affectkg.expansion.cached_replay import CachedReplay

    return CachedReplay(lexicon, functools.partial(expansion_run, lexicon))


def expansion_run(lexicon: StoredLexicon) -> Run | None:
    """Give a lexicon's run or, for an English import, one with its strongest words as seeds."""
    from affectkg.expansion.lexicon_seeds import imagined_run

    if lexicon.is_computed:
        return lexicon.run
    return imagined_run(lexicon.ratings(), lexicon.model) if lexicon.language == "en" else None


def _first_few(keys: list[Key]) -> str:
    listed = ", ".join(" ".join(key).strip() for key in keys[:_MOST_LISTED])
    return f"{listed}, ..." if len(keys) > _MOST_LISTED else f"{listed}."
